playout_folder(process COLD
  SOURCES child.cpp python.cpp
  USES base)
