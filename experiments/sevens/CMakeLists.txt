playout_folder(sevens
  SOURCES advise.cpp bots/bot.cpp bots/bot_player.cpp bots/bot_process.cpp bots/fault.cpp
          bots/reply.cpp contest.cpp contest_play.cpp entry_search.cpp exact.cpp gpu_trial.cpp
          options.cpp replay.cpp simulate.cpp strategies.cpp strategy_name.cpp
          strategy_options.cpp tournament.cpp train.cpp training.cpp
  USES gpu run sevens_trial solvers
  LINKS Eigen3::Eigen nlohmann_json::nlohmann_json)
playout_embed(playout_sevens runner_source bots/runner.py)
