playout_folder(compare
  SOURCES bot_options.cpp lineup_report.cpp lineups.cpp parameter_columns.cpp profile.cpp
          profile_tally.cpp replay_options.cpp roster.cpp score_columns.cpp scores.cpp simulate.cpp
          strategy_options.cpp tournament.cpp trial.cpp trial_log.cpp trial_tables.cpp tune.cpp
          vary.cpp
  USES plugins run sim)
