// Reads and writes JSON. The library's parser and writer are slow to compile, so only json.cpp
// uses them.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace playout {

using Json = nlohmann::json;

/// Throws Json::parse_error.
Json parse_json(std::string_view text);

/// Returns null if `text` is not JSON.
Json parse_json_or_null(std::string_view text);

/// One line of JSON. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

/// Like json_text, but it escapes every character that is not ASCII.
std::string ascii_json_text(const Json& value);

}  // namespace playout
