// Handles text that may not be valid UTF-8, such as a file's name. A stray byte is a byte that is
// not part of a valid character.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace playout {

/// Whether `bytes` have no stray byte and no zero byte.
bool is_utf8_text(std::string_view bytes);

/// Replaces each stray byte and, with `controls`, each byte of a control character.
std::string replace_stray_bytes(std::string_view text,
                                const std::function<std::string(unsigned char)>& replacement,
                                bool controls = false);

/// Replaces each stray byte with U+FFFD.
std::string valid_utf8(std::string_view text);

/// Replaces each stray byte with a private-use character, which unescape_bytes() turns back.
std::string escape_bytes(std::string_view text);
std::string unescape_bytes(std::string text);

}  // namespace playout
