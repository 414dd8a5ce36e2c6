playout_folder(input
  SOURCES aligned.cpp cells.cpp format.cpp layout.cpp line_list.cpp source.cpp table_reader.cpp
          totals.cpp
  USES base)
