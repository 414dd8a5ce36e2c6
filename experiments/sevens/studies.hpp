#pragma once

#include "experiments/play/match.hpp"
#include "experiments/run/study.hpp"

namespace playout {

// The studies that only Sevens has. Each is defined in the file of its verb.
StudyKind sevens_contest();
StudyKind sevens_replay();
StudyKind sevens_review();
StudyKind sevens_exact();
StudyKind sevens_train();
StudyKind sevens_advise();
StudyKind sevens_strategies();

MatchKind sevens_play();

}  // namespace playout
