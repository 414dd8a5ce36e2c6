// A C++ file with a PLAYOUT_GAME, compiled and loaded into this process.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "experiments/game/rulebook.hpp"

namespace playout {

/// The library stays loaded while any copy of this exists. The games and strategies that it makes
/// must not outlive the last copy.
struct CppModule {
  /// Compiles the file, unless it is already in the cache. Throws InputError.
  static CppModule of(const UserCode& code, Environment& environment);

  std::shared_ptr<const game::detail::Module> module;
  /// The strategies' names on the command line, in the order that PLAYOUT_GAME lists them.
  std::vector<std::string> strategies;
};

/// Supplies the values that a user's constructor asks `Setup` or `Parameters` for, and records
/// those requests. A bad value throws InputError, which passes through the user's constructor.
class CppValues final : public game::detail::Values {
 public:
  /// The arguments must outlive it. `setup` is null for a strategy.
  CppValues(const std::map<std::string, std::string>& given, const GameSetup* setup)
      : given_(given), setup_(setup) {}

  double number(const char* name, Type type, double default_value) override;
  const char* choice(const char* name, const char* const* words, std::size_t count) override;
  int players(int least, int most) override;

  ParameterList asked;
  /// 0 unless `players` was called.
  int seats = 0;

 private:
  /// Records the parameter. Returns the text that the user gave for it, or else its default.
  std::string declare(const Parameter& parameter);

  const std::map<std::string, std::string>& given_;
  const GameSetup* setup_;
};

/// Describes the current exception, as in `threw "bad move"`. Call it only in a catch block.
std::string what_was_thrown();

}  // namespace playout
