playout_folder(play COLD SOURCES match.cpp session.cpp USES compare)
