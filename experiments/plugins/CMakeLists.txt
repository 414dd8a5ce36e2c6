playout_folder(plugins
  SOURCES bot.cpp bot_process.cpp compiler.cpp fault.cpp loader.cpp parameters.cpp probe.cpp
          python.cpp reply.cpp source_files.cpp strategy_name.cpp
  USES process
  LINKS ${CMAKE_DL_LIBS})
playout_embed(playout_plugins worker_sources
  bootstrap.py definitions.py playout_functions.py playout_worker.py)
