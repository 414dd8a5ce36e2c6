playout_folder(config
  SOURCES config_file.cpp config_text.cpp grid.cpp numbers.cpp option.cpp
  USES base
  LINKS tomlplusplus::tomlplusplus)
