playout_folder(sevens
  SOURCES advise.cpp contest.cpp contest_play.cpp entry_search.cpp exact.cpp gpu_trial.cpp
          options.cpp parameter_columns.cpp replay.cpp roster.cpp simulate.cpp strategies.cpp
          strategy_options.cpp tournament.cpp train.cpp training.cpp trial_tables.cpp tune.cpp
          vary.cpp
  USES gpu run sevens_strategies sevens_trial solvers
  LINKS Eigen3::Eigen)
