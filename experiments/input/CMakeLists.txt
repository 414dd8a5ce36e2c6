playout_folder(input
  SOURCES cells.cpp format.cpp layout.cpp source.cpp table_reader.cpp
  USES base)
