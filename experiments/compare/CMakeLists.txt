playout_folder(compare
  SOURCES bot_options.cpp parameter_columns.cpp replay_options.cpp roster.cpp score_columns.cpp
          scores.cpp simulate.cpp strategy_options.cpp tournament.cpp trial.cpp trial_tables.cpp
          tune.cpp vary.cpp
          profile.cpp profile_tally.cpp trial_log.cpp
  USES plugins run sim)
