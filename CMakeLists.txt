cmake_minimum_required(VERSION 3.25)
project(playout VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Parallel Monte Carlo research toolkit for Sevens, Dimension and 7 Wonders")

option(PLAYOUT_TESTS "Build the tests" OFF)
option(PLAYOUT_BENCHMARKS "Build the benchmarks" OFF)
option(PLAYOUT_MPI "Let mpirun spread a run over machines, if MPI is found" ON)
option(PLAYOUT_CUDA "Build the GPU engine, if nvcc is found" ${PROJECT_IS_TOP_LEVEL})
option(PLAYOUT_PYTHON_PACKAGE "Build the Python package, if pybind11 is found" ON)
option(PLAYOUT_UNITY "Compile each folder as one file, which is much faster" ON)
option(PLAYOUT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# A unity build compiles each folder as one file, and so reads the libraries' headers only once.
set(CMAKE_UNITY_BUILD ${PLAYOUT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Designated initializers leave fields at their defaults on purpose. A fused multiply-add rounds
# differently, and equal options must give equal bytes on every machine.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>")
# g++ compiles faster if it collects its own garbage less often.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=600000>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 sees an impossible overlap inside its own library wherever a literal precedes a string.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>")
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    # And on Arm, writes past the end wherever it vectorises std::next_permutation of a few bytes.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-stringop-overflow>")
  endif()
endif()
if(PLAYOUT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  # The tests start the program thousands of times. At a fixed address it starts much sooner, since
  # the sanitizers' tables hold a great many pointers.
  add_link_options(-fsanitize=address,undefined
                   $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
endif()

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # Newer releases declare fmt::format in <fmt/core.h> only on request. The sources keep to that
  # header because it is much the lighter one in older releases.
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(Eigen3 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
if(PROJECT_IS_TOP_LEVEL)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
  find_package(tomlplusplus CONFIG REQUIRED)
endif()
if(PLAYOUT_MPI AND PROJECT_IS_TOP_LEVEL)
  # Only the C interface is used.
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()

include(cmake/embed_text.cmake)
include(cmake/folder.cmake)
if(PLAYOUT_CUDA AND NOT PLAYOUT_SANITIZE)
  include(cmake/cuda.cmake)
endif()

add_subdirectory(base)
add_subdirectory(sim)
add_subdirectory(solvers)
add_subdirectory(experiments)
add_subdirectory(library)
# A project that fetches this one gets playout::playout alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
if(PLAYOUT_PYTHON_PACKAGE AND NOT PLAYOUT_SANITIZE)
  include(cmake/python.cmake)
  if(pybind11_FOUND)
    add_subdirectory(python)
  endif()
endif()
add_subdirectory(packaging)
if(PLAYOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PLAYOUT_BENCHMARKS)
  add_subdirectory(bench)
endif()
