playout_folder(report
  SOURCES report.cpp
  USES run
  LINKS nlohmann_json::nlohmann_json)
set(modules __init__ canvas charts dimension main page permutations results science section sevens
            stacks)
list(TRANSFORM modules REPLACE ".+" "playout_report/\\0.py")
playout_embed(playout_report report_sources loader.py ${modules})
