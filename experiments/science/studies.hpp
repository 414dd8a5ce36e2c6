#pragma once

#include "experiments/run/study.hpp"

namespace playout {

// Each is defined in the file of its verb.
StudyKind science_score();
StudyKind science_table();

}  // namespace playout
