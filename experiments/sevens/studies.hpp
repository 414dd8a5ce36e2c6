#pragma once

#include "experiments/run/study.hpp"

namespace playout {

// Each is defined in the file of its verb.
StudyKind sevens_simulate();
StudyKind sevens_contest();
StudyKind sevens_replay();
StudyKind sevens_review();
StudyKind sevens_exact();
StudyKind sevens_train();
StudyKind sevens_tune();
StudyKind sevens_tournament();
StudyKind sevens_advise();
StudyKind sevens_strategies();

}  // namespace playout
