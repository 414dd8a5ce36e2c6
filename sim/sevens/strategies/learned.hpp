#pragma once

#include "sim/sevens/policy.hpp"

namespace playout::sevens {

/// The policy that configs/train-learned.toml trains. The build takes it from learned.policy.
const Policy& learned_policy();

inline Strategy learned(Rules rules) { return learned_policy().strategy(rules); }

}  // namespace playout::sevens
