playout_folder(input HOT
  SOURCES aligned.cpp cells.cpp format.cpp layout.cpp source.cpp table_reader.cpp totals.cpp
  USES base)
