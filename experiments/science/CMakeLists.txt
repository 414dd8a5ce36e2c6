playout_folder(science
  SOURCES chart.cpp explanation.cpp score.cpp table.cpp
  USES run solvers)
