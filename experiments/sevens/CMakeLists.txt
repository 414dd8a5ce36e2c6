# Sevens as a Game, which is all of this folder that the library needs.
playout_folder(sevens_game
  SOURCES batch_engine.cpp game.cpp rule_options.cpp
          strategies/bot_player.cpp strategies/cpp_file.cpp strategies/entry_folder.cpp
          strategies/maker.cpp strategies/python_file.cpp strategies/scorer.cpp
          strategies/sources.cpp strategies/turn_message.cpp
  USES compare)
playout_embed(playout_sevens_game sevens_modules
  strategies/playout_forms.py strategies/playout_pgs.py)
playout_embed(playout_sevens_game strategy_headers ${playout_strategy_headers})
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

playout_folder(sevens
  SOURCES advise.cpp exact.cpp explorer.cpp gpu_game.cpp move_odds.cpp play.cpp replay.cpp
          review.cpp screen.cpp strategies.cpp train.cpp training.cpp
          contest/block.cpp contest/contest.cpp contest/entry_search.cpp contest/leaderboard.cpp
          contest/rounds.cpp contest/sessions.cpp contest/standings.cpp
  USES gpu play sevens_game solvers
  LINKS Eigen3::Eigen)
