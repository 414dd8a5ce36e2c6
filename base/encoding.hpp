// Converts a file's bytes to UTF-8 with the ICU library.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace playout {

/// The standard spelling of an encoding's name: `windows-1252` for `CP1252`. Throws InputError if
/// ICU has no such encoding.
std::string canonical_encoding(std::string_view name);

struct Conversion {
  std::string encoding;
  /// The first line that has bytes which are not valid in `encoding`, or 0. They become U+FFFD.
  std::uint64_t first_invalid_line = 0;
};

/// Calls `write` with the text of `bytes` as UTF-8, piece by piece. If `encoding` is empty, ICU
/// guesses it, and lines that are UTF-8 already stay as they are.
///
/// Throws InputError, ending in `way_out`, for binary data and for damaged UTF-16 or UTF-32.
Conversion convert_to_utf8(std::string_view bytes, std::string_view encoding,
                           std::string_view way_out,
                           const std::function<void(std::string_view)>& write);

}  // namespace playout
