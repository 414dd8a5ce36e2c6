# The installed archive holds the object files of these folders, so that no internal target has to
# be exported.
set(objects base sim solvers driver config input table stats process run plugins compare
            sevens_game)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:playout_\\0>")
add_library(playout_library STATIC dimension.cpp measure.cpp science.cpp ${objects})
add_library(playout::playout ALIAS playout_library)
set_target_properties(playout_library PROPERTIES OUTPUT_NAME playout EXPORT_NAME playout
                      POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
target_sources(playout_library PUBLIC FILE_SET HEADERS
  BASE_DIRS include ../sim/game ../sim/include ../solvers/include
  FILES include/playout/dimension.hpp include/playout/measure.hpp include/playout/position.hpp
        include/playout/science.hpp include/playout/sevens.hpp include/playout/strategy.hpp
        ../sim/game/playout/game.hpp ../sim/game/playout/game_boundary.hpp
        ../sim/game/playout/game_members.hpp ../sim/game/playout/game_module.hpp
        ../sim/game/playout/game_search.hpp ../sim/game/playout/game_turns.hpp
        ../sim/game/playout/game_types.hpp
        ../sim/include/playout/boundary.hpp ../sim/include/playout/cards.hpp
        ../sim/include/playout/suit.hpp
        ../solvers/include/playout/detail/counting.hpp
        ../solvers/include/playout/detail/tail_table.hpp
        ../solvers/include/playout/parallel_permutations.hpp
        ../solvers/include/playout/permutations.hpp)
target_compile_features(playout_library PUBLIC cxx_std_20)
target_include_directories(playout_library PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(playout_library
  PUBLIC TBB::tbb
  PRIVATE fmt::fmt hwy::hwy ICU::i18n ICU::uc ${CMAKE_DL_LIBS})

# The examples are separate projects. They are targets here too, so that they are checked for
# warnings and linted.
if(PLAYOUT_TESTS)
  add_executable(playout_example ../examples/own-strategy/main.cpp)
  target_link_libraries(playout_example PRIVATE playout::playout)
  add_executable(playout_solvers_example ../examples/solvers/main.cpp)
  target_link_libraries(playout_solvers_example PRIVATE playout::playout)
  file(GLOB games CONFIGURE_DEPENDS ../examples/games/*.cpp ../experiments/game/starters/*.cpp
       ../tests/data/games/*.cpp)
  add_library(playout_example_games OBJECT ${games})
  target_include_directories(playout_example_games PRIVATE ../sim/game ../sim/include)
  set_target_properties(playout_example_games PROPERTIES UNITY_BUILD OFF)
endif()
