// Text that may not be UTF-8, as a file's name need not be.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace playout {

/// Replaces each byte that is no part of a character. With `controls`, it does the same for each
/// byte of a control character.
std::string replace_stray_bytes(std::string_view text,
                                const std::function<std::string(unsigned char)>& replacement,
                                bool controls = false);

/// With the stray bytes read as Latin-1, which old archives' names mostly are.
std::string valid_utf8(std::string_view text);

/// With characters of private use for the stray bytes, which `unescape_bytes` turns back.
std::string escape_bytes(std::string_view text);
std::string unescape_bytes(std::string text);

}  // namespace playout
