playout_folder(report COLD
  SOURCES report.cpp
  USES config_file run
  LINKS nlohmann_json::nlohmann_json)
file(GLOB modules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/playout/drawing/*.py")
playout_embed(playout_report report_sources loader.py ${modules})
