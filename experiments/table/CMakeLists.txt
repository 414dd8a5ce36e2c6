playout_folder(table
  SOURCES csv.cpp text_table.cpp
  USES base)
