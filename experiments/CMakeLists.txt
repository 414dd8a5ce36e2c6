foreach(folder IN ITEMS driver config input table stats process run plugins compare sevens)
  add_subdirectory(${folder})
endforeach()
# The library needs no more, and it is all that a project which fetches this one gets.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
foreach(folder IN ITEMS dimension science permutations older_formats report cli)
  add_subdirectory(${folder})
endforeach()

playout_folder(experiments
  SOURCES studies.cpp
  USES config_file dimension older_formats permutations science sevens)
