#pragma once

#include <memory>
#include <string>

#include "experiments/sevens/strategies/parameters.hpp"
#include "sim/sevens/position.hpp"

namespace playout {

/// A shared library with a PLAYOUT_STRATEGY, loaded into this process. Its copies share it, and it
/// stays loaded while any of them, or of its choosers, lives.
class StrategyModule {
 public:
  /// Messages call it `file`. Throws InputError.
  StrategyModule(const std::string& library, const std::string& file);

  /// Those that it asks for when it is given the values of `name`. Throws InputError.
  ParameterList parameters(const StrategyName& name) const;

  /// Its exceptions and illegal moves throw BotFault.
  sevens::Chooser chooser(const StrategyName& name, const BotOptions& options) const;

 private:
  struct Instance {
    std::shared_ptr<void> strategy;
    ParameterList parameters;
  };

  Instance create(const StrategyName& name) const;

  std::shared_ptr<void> library_;
  const boundary::Module* module_ = nullptr;
};

}  // namespace playout
