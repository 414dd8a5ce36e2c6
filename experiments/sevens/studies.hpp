#pragma once

#include "experiments/play/match.hpp"
#include "experiments/run/study.hpp"

namespace playout {

// The studies that only Sevens has. `sevens_exact` is defined in exact.cpp, and so on.
StudyKind sevens_contest();
StudyKind sevens_replay();
StudyKind sevens_review();
StudyKind sevens_exact();
StudyKind sevens_train();
StudyKind sevens_advise();
StudyKind sevens_strategies();

MatchKind sevens_play();

}  // namespace playout
