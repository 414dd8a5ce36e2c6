# A project of its own: copy this folder anywhere. docs/library.md has the commands.
cmake_minimum_required(VERSION 3.25)
project(own_strategy LANGUAGES CXX)

set(PLAYOUT_GIT_URL "" CACHE STRING "Where to fetch playout from; empty to use an installed one")
set(PLAYOUT_GIT_TAG main CACHE STRING "The commit, tag or branch to fetch")
if(PLAYOUT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(playout GIT_REPOSITORY "${PLAYOUT_GIT_URL}" GIT_TAG "${PLAYOUT_GIT_TAG}")
  FetchContent_MakeAvailable(playout)
else()
  find_package(playout 0.1 CONFIG REQUIRED)
endif()

add_executable(own_strategy main.cpp)
target_link_libraries(own_strategy PRIVATE playout::playout)
