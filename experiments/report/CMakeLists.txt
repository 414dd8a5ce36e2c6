playout_folder(report
  SOURCES report.cpp
  USES config_file run)
file(GLOB modules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/playout/drawing/*.py")
playout_embed(playout_report report_sources loader.py ${modules})
