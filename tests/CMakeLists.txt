find_package(Catch2 CONFIG REQUIRED)

add_library(playout_test_main STATIC main.cpp)
target_link_libraries(playout_test_main PUBLIC Catch2::Catch2 fmt::fmt TBB::tbb)
# This is Catch2's own code, which is slow to optimise or instrument.
target_compile_options(playout_test_main PRIVATE -O0 -fno-sanitize=all)
target_compile_definitions(playout_test_main PUBLIC
  PLAYOUT_CATCH_VERSION=${Catch2_VERSION_MAJOR})

if(PLAYOUT_SANITIZE)
  set(catch_filter "~[slow]")
  set(pytest_filter -m "not slow")
endif()

# One test program for each layer, linked to that layer alone.
foreach(layer IN ITEMS base sim solvers compare experiments library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  target_link_libraries(${layer}_tests PRIVATE playout_${layer} playout_test_main)
  target_include_directories(${layer}_tests PRIVATE "${PROJECT_SOURCE_DIR}")
  # Catch2's macros are slow to optimise, and the work under test is in the libraries.
  target_compile_options(${layer}_tests PRIVATE $<$<CONFIG:Release>:-Og>)
  # The tests open their files as tests/data/NAME.
  add_test(NAME ${layer} COMMAND ${layer}_tests ${catch_filter}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${layer} PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endforeach()

# A program of its own, since it replaces CUDA's runtime.
if(PLAYOUT_HAS_CUDA)
  add_executable(gpu_tests gpu/device_test.cpp)
  target_link_libraries(gpu_tests PRIVATE playout_experiments playout_test_main CUDA::toolkit)
  target_compile_options(gpu_tests PRIVATE -O1)
  add_test(NAME gpu COMMAND gpu_tests)
endif()

# Libraries that the end-to-end tests preload into the program, to act at an exact moment.
function(preload_library name)
  add_library(${name} MODULE end_to_end/preload/${name}.cpp)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS} ${ARGN})
endfunction()
preload_library(signal_at)
if(MPI_CXX_FOUND)
  preload_library(await_ranks MPI::MPI_CXX)
endif()

find_program(PLAYOUT_PYTEST NAMES pytest-3 pytest REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME ${name} COMMAND "${PLAYOUT_PYTEST}" -q ${pytest_filter} "${script}")
  # Status 5 says that the filter left no test in the file.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5
    ENVIRONMENT "PLAYOUT=$<TARGET_FILE:playout>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
if(TARGET playout_python)
  file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    add_test(NAME python_${name} COMMAND "${Python_EXECUTABLE}" -B -m pytest -q "${script}")
    set_tests_properties(python_${name} PROPERTIES
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PLAYOUT=$<TARGET_FILE:playout>")
  endforeach()
endif()
# The longest tests start first, so that no core idles at the end.
set_tests_properties(solvers test_class test_manual test_mpi test_own_strategies test_parameters
  test_python_games test_readme test_resume test_variants PROPERTIES COST 100)

# scripts/interval-coverage builds and runs it.
add_executable(interval_coverage EXCLUDE_FROM_ALL coverage/main.cpp)
target_link_libraries(interval_coverage PRIVATE playout_experiments fmt::fmt)
target_include_directories(interval_coverage PRIVATE "${PROJECT_SOURCE_DIR}")

# scripts/fuzz builds the fuzzers. This target only tells the linter how to compile their sources.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(playout_fuzz_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(playout_fuzz_sources PRIVATE playout_experiments)

# playout itself compiles these strategies, so this target too is only for the linter.
file(GLOB sources CONFIGURE_DEPENDS data/strategies/*.cpp ../configs/strategies/*.cpp)
add_library(playout_strategy_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(playout_strategy_sources PRIVATE playout::playout)
