#pragma once

#include "experiments/run/study.hpp"

namespace playout {

StudyKind science_score();
StudyKind science_table();

}  // namespace playout
