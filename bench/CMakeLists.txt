find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/bare_loop.cpp$")
add_executable(playout_bench ${sources})
target_link_libraries(playout_bench PRIVATE playout_experiments benchmark::benchmark fmt::fmt)
set_source_files_properties(own_strategies.cpp PROPERTIES
  COMPILE_DEFINITIONS "PLAYOUT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# The baseline alone is compiled for this very processor, as its definition demands.
set_source_files_properties(yardstick.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")

# A program of its own, since mpirun must start it. long_runs.py does.
add_executable(playout_coordinator_rate cluster/coordinator_rate.cpp)
target_link_libraries(playout_coordinator_rate PRIVATE playout_cli fmt::fmt)

# own_games.py compiles this for each game. As a target too, it is kept free of warnings and linted.
add_library(playout_bare_loop OBJECT bare_loop.cpp)
target_include_directories(playout_bare_loop PRIVATE ../sim/game ../examples/games)
target_compile_definitions(playout_bare_loop PRIVATE [[GAME_FILE="pig.cpp"]] GAME=Pig STRATEGY=Hold)
