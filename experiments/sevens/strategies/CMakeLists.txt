playout_folder(sevens_strategies
  SOURCES bot_player.cpp cpp_file.cpp entry_folder.cpp maker.cpp python_file.cpp scorer.cpp
          sources.cpp turn_message.cpp ../rule_options.cpp
  USES config plugins sim
  LINKS nlohmann_json::nlohmann_json)
playout_embed(playout_sevens_strategies sevens_modules playout_forms.py playout_pgs.py)
playout_embed(playout_sevens_strategies strategy_headers
  "${PROJECT_SOURCE_DIR}/library/include/playout/measure.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/position.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/sevens.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/strategy.hpp"
  "${PROJECT_SOURCE_DIR}/sim/include/playout/boundary.hpp")
