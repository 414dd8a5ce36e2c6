# A project of its own, for an installed playout. docs/library.md has the commands.
cmake_minimum_required(VERSION 3.25)
project(solvers LANGUAGES CXX)

find_package(playout 0.2 CONFIG REQUIRED)
add_executable(solvers main.cpp)
target_link_libraries(solvers PRIVATE playout::playout)
