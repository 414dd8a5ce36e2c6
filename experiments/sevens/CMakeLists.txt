playout_folder(sevens
  SOURCES advise.cpp exact.cpp explorer.cpp gpu_trial.cpp move_odds.cpp options.cpp parameter_columns.cpp
          replay.cpp review.cpp roster.cpp score_columns.cpp simulate.cpp strategies.cpp
          strategy_options.cpp tournament.cpp train.cpp training.cpp trial_tables.cpp tune.cpp vary.cpp
          contest/block.cpp contest/contest.cpp contest/entry_search.cpp contest/leaderboard.cpp
          contest/rounds.cpp contest/sessions.cpp contest/standings.cpp
  USES gpu run sevens_strategies sevens_trial solvers
  LINKS Eigen3::Eigen)
