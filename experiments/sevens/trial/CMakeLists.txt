playout_folder(sevens_trial
  SOURCES trial.cpp
  USES driver sim stats)
