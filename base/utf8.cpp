#include "base/utf8.hpp"

#include <cstdint>

#include <unicode/utf8.h>

namespace playout {
namespace {

/// A stray byte is escaped as the character kFirstEscape + byte.
constexpr UChar32 kFirstEscape = 0xF700;

std::string utf8_of(UChar32 character) {
  std::string bytes(U8_MAX_LENGTH, '\0');
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, character);
  return bytes.substr(0, size);
}

}  // namespace

bool is_utf8_text(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  for (std::size_t at = 0; at < bytes.size();) {
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): ICU's macro
    U8_NEXT(data, at, bytes.size(), character);
    if (character <= 0) return false;
  }
  return true;
}

std::string replace_stray_bytes(std::string_view text,
                                const std::function<std::string(unsigned char)>& replacement,
                                bool controls) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string replaced;
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start = end;
    UChar32 character = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): ICU's macro
    U8_NEXT(bytes, end, text.size(), character);
    const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    if (character >= 0 && !(controls && is_control)) {
      replaced += text.substr(start, end - start);
    } else {
      for (std::size_t at = start; at < end; ++at) replaced += replacement(bytes[at]);
    }
  }
  return replaced;
}

std::string valid_utf8(std::string_view text) {
  return replace_stray_bytes(text, [](unsigned char) { return "\uFFFD"; });
}

std::string escape_bytes(std::string_view text) {
  return replace_stray_bytes(text, [](unsigned char byte) { return utf8_of(kFirstEscape + byte); });
}

std::string unescape_bytes(std::string text) {
  for (int byte = 0x80; byte <= 0xFF; ++byte) {
    const std::string escape = utf8_of(kFirstEscape + byte);
    for (std::size_t at = 0; (at = text.find(escape, at)) != std::string::npos;) {
      text.replace(at, escape.size(), 1, static_cast<char>(byte));
    }
  }
  return text;
}

}  // namespace playout
