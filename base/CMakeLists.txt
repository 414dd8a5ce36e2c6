playout_folder(base HOT
  SOURCES checksum.cpp config_text.cpp display_width.cpp encoding.cpp json.cpp line_reader.cpp
          numbers.cpp open_file.cpp text.cpp text_file.cpp utf8.cpp whole_file.cpp
  LINKS Boost::headers ICU::i18n ICU::uc)
# json.hpp includes it.
target_link_libraries(playout_base PUBLIC nlohmann_json::nlohmann_json)
