#pragma once

#include "sim/sevens/policy.hpp"

namespace playout::sevens {

/// What configs/train-learned.toml gives. The build takes it from learned.policy.
const Policy& learned_policy();

inline Strategy learned(Rules rules) { return learned_policy().strategy(rules); }

}  // namespace playout::sevens
