playout_folder(config
  SOURCES config_file.cpp grid.cpp option.cpp
  USES base
  LINKS tomlplusplus::tomlplusplus)
