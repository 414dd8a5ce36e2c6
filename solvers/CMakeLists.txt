playout_folder(solvers HOT
  SOURCES
    dimension/arrange.cpp
    dimension/board_notation.cpp
    dimension/bounds.cpp
    dimension/census.cpp
    dimension/conflicts.cpp
    dimension/count.cpp
    dimension/count_index.cpp
    dimension/effects.cpp
    dimension/families.cpp
    dimension/hardness.cpp
    dimension/notation.cpp
    dimension/placement_index.cpp
    dimension/recolouring.cpp
    dimension/scope.cpp
    dimension/score.cpp
    dimension/solve.cpp
    dimension/sweep.cpp
    dimension/tray.cpp
    dimension/words.cpp
    science/hand.cpp
    science/joker_value.cpp
    science/score.cpp
    sevens/exact.cpp
  USES sim
  LINKS Eigen3::Eigen)
# include/playout/parallel_permutations.hpp includes it.
target_link_libraries(playout_solvers PUBLIC TBB::tbb)
