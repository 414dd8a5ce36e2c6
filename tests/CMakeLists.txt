find_package(Catch2 CONFIG REQUIRED)

add_library(playout_test_main STATIC main.cpp)
target_link_libraries(playout_test_main PUBLIC Catch2::Catch2 fmt::fmt)
target_compile_options(playout_test_main PRIVATE -O0)
target_compile_definitions(playout_test_main PUBLIC
  PLAYOUT_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# One test program for each layer, linked to that layer alone.
foreach(layer IN ITEMS sim solvers experiments)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE playout_${layer} playout_test_main)
  # Catch2's macros are slow to optimise, and the work under test is in the libraries.
  target_compile_options(${layer}_tests PRIVATE -O1)
  # The tests open their files as tests/data/NAME.
  add_test(NAME ${layer} COMMAND ${layer}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
