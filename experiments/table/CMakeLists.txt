playout_folder(table HOT
  SOURCES csv.cpp text_table.cpp
  USES base)
