playout_folder(dimension
  SOURCES cards.cpp census.cpp deals.cpp explanation.cpp list.cpp puzzles.cpp question.cpp
    solve.cpp stack.cpp sweep.cpp
  USES run solvers)
