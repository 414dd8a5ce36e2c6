// The sources of Sevens strategies, and the reader of their names.
//
//   lanes, search            built in
//   mine.policy              a trained policy
//   mine.py, mine.py:play    a Python function; also a folder that holds one entry
//   mine.cpp, mine.so        a position strategy in C++
//   exec:COMMAND             a program that speaks the bot protocol
#pragma once

#include "base/input_error.hpp"
#include "experiments/sevens/strategies/maker.hpp"
#include "sim/sevens/policy.hpp"

namespace playout {

/// `clairvoyant` sees every hand, so only the exact solver can follow it.
enum class Sight { kOwnHand, kEveryHand };

/// With kOwnHand it refuses `clairvoyant`.
const NameReader& sevens_names(Sight sight = Sight::kOwnHand);

struct Clairvoyant : Source {
  void set(StrategyName& /*name*/, const std::string& /*parameter*/, const std::string& /*value*/,
           const ParseContext& /*context*/) const override {
    throw InputError("clairvoyant takes no options");
  }
};

struct PolicyFile : SevensSource {
  explicit PolicyFile(const sevens::Policy& weights) : policy(weights) {}

  Recipe prepare(const StrategyName& /*name*/, const ParameterValues& /*values*/,
                 StrategyMaker& maker) const override {
    return recipe_for(policy.strategy(maker.rules));
  }
  bool is_users_code() const override { return false; }

  sevens::Policy policy;
};

/// C++ source, or a shared library that was made from some.
StrategyName cpp_strategy(const std::string& path, const ParseContext& context);

/// The weights of `learned`, which `search`, `advise` and `review` also start from.
Content learned_weights();

}  // namespace playout
