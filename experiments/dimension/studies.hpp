#pragma once

#include "experiments/run/study.hpp"

namespace playout {

StudyKind dimension_solve();
StudyKind dimension_sweep();
StudyKind dimension_puzzles();
StudyKind dimension_cards();

}  // namespace playout
