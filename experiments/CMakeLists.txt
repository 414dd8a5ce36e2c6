# The public headers that the program carries, to compile users' files with.
file(GLOB playout_game_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sim/game/playout/*.hpp")
file(GLOB playout_strategy_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sim/include/playout/*.hpp")
foreach(name IN ITEMS measure position sevens strategy)
  list(APPEND playout_strategy_headers "${PROJECT_SOURCE_DIR}/library/include/playout/${name}.hpp")
endforeach()

foreach(folder IN ITEMS driver config input table stats process run plugins compare sevens)
  add_subdirectory(${folder})
endforeach()
# The library needs no more, and it is all that a project which fetches this one gets.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
foreach(folder IN ITEMS play dimension game science permutations older_formats report cli)
  add_subdirectory(${folder})
endforeach()

playout_folder(experiments
  SOURCES studies.cpp
  USES config_file dimension game older_formats permutations science sevens)
