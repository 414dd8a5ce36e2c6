playout_folder(base SOURCES open_file.cpp text.cpp whole_file.cpp)
