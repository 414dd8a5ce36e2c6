playout_folder(input
  SOURCES aligned.cpp cells.cpp format.cpp layout.cpp line_list.cpp sideways.cpp source.cpp
          table_reader.cpp totals.cpp unread_counts.cpp
  USES base)
