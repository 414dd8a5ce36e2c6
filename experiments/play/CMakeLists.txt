playout_folder(play SOURCES match.cpp session.cpp USES compare)
