playout_folder(permutations
  SOURCES benchmark.cpp walks.cpp
  USES run solvers)
