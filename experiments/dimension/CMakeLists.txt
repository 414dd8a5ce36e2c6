playout_folder(dimension
  SOURCES cards.cpp census.cpp explanation.cpp list.cpp solve.cpp stack.cpp sweep.cpp
  USES run solvers)
