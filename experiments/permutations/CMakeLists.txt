playout_folder(permutations HOT
  SOURCES benchmark.cpp walks.cpp
  USES run solvers)
