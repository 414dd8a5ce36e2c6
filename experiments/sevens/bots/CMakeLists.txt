playout_folder(sevens_bots
  SOURCES bot.cpp bot_player.cpp bot_process.cpp fault.cpp reply.cpp turn_message.cpp
  USES process sim
  LINKS nlohmann_json::nlohmann_json)
playout_embed(playout_sevens_bots runner_source forms.py runner.py)
