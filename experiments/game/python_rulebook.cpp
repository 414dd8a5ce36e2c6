#include "experiments/game/rulebook.hpp"

namespace playout {

std::unique_ptr<Rulebook> python_rulebook(const GameSetup& setup, Environment& /*environment*/) {
  throw InputError(setup.code.shown() + " is not a C++ file");
}

}  // namespace playout
