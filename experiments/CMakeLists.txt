foreach(folder IN ITEMS config driver process plugins stats sevens/strategies sevens/trial)
  add_subdirectory(${folder})
endforeach()
# The library needs no more, and it is all that a project which fetches this one gets.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
foreach(folder IN ITEMS input table run sevens dimension science permutations report cli)
  add_subdirectory(${folder})
endforeach()

playout_folder(experiments SOURCES studies.cpp USES sevens dimension science permutations)
