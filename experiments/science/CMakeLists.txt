playout_folder(science
  SOURCES chart.cpp score.cpp table.cpp
  USES run solvers)
