playout_folder(sevens_strategies
  SOURCES compiler.cpp entry_folder.cpp maker.cpp module.cpp parameters.cpp python_forms.cpp
          scorer.cpp source_files.cpp strategy_name.cpp
  USES sevens_bots
  LINKS nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
playout_embed(playout_sevens_strategies strategy_headers
  "${PROJECT_SOURCE_DIR}/library/include/playout/measure.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/position.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/sevens.hpp"
  "${PROJECT_SOURCE_DIR}/library/include/playout/strategy.hpp"
  "${PROJECT_SOURCE_DIR}/sim/include/playout/boundary.hpp")
