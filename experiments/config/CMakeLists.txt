playout_folder(config SOURCES grid.cpp option.cpp typed_list.cpp USES base)
# The library reads no TOML, so only the program and the Python package need toml++.
if(PROJECT_IS_TOP_LEVEL)
  playout_folder(config_file SOURCES config_file.cpp USES config LINKS tomlplusplus::tomlplusplus)
endif()
