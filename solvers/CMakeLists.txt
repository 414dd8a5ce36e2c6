file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(playout_solvers STATIC ${sources})
set_target_properties(playout_solvers PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(playout_solvers PUBLIC playout_sim TBB::tbb
                      PRIVATE Eigen3::Eigen fmt::fmt hwy::hwy)
