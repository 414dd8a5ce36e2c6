#pragma once

#include "experiments/run/study.hpp"

namespace playout {

StudyKind permutations_benchmark();

}  // namespace playout
