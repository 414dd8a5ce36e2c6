playout_folder(older_formats SOURCES checkpoints.cpp tallies.cpp USES dimension sevens)
