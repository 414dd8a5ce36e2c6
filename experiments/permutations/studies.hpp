#pragma once

#include "experiments/run/study.hpp"

namespace playout {

// Each is defined in the file of its verb.
StudyKind permutations_benchmark();

}  // namespace playout
