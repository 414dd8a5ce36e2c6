playout_folder(process
  SOURCES child.cpp python.cpp
  USES base)
