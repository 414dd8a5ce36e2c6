playout_folder(science HOT
  SOURCES chart.cpp score.cpp table.cpp
  USES run solvers)
