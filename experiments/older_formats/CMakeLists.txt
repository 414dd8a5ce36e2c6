playout_folder(older_formats COLD SOURCES checkpoints.cpp tallies.cpp USES dimension sevens)
