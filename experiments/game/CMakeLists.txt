playout_folder(game
  SOURCES check.cpp cpp_module.cpp cpp_rulebook.cpp crash_notice.cpp new_game.cpp options.cpp
          play.cpp python_rulebook.cpp python_worker.cpp replay.cpp rulebook.cpp user_game.cpp
  USES compare play)
playout_embed(playout_game game_modules
  playout_copy.py playout_game.py playout_luck.py playout_members.py playout_search.py
  playout_observers.py playout_turns.py playout_unpickle.py playout_watch.py)
playout_embed(playout_game starter_games starters/mine.cpp starters/mine.py)
playout_embed(playout_game game_headers ${playout_game_headers} ${playout_strategy_headers})
