// Turning a file's bytes into UTF-8, through ICU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace playout {

/// Returns `size` bytes of a file from `offset`, and fewer only where the file ends.
using ReadBytes = std::function<std::string(std::uint64_t offset, std::size_t size)>;

/// Reads from `bytes`, which must outlive the result.
ReadBytes bytes_in_memory(std::string_view bytes);

/// The standard spelling of an encoding's name: `windows-1252` for `CP1252`. Throws InputError if
/// ICU has no such encoding.
std::string canonical_encoding(std::string_view name);

struct Conversion {
  std::string encoding;
  /// The first line on which U+FFFD stands for bytes that are not valid in `encoding`, or 0.
  std::uint64_t first_invalid_line = 0;
};

/// Gives `write` the text of `file` as UTF-8, in one piece or more. An empty `encoding` is
/// detected. If the bytes are that text already, it writes nothing and returns nothing.
///
/// Throws InputError, ending in `way_out`, for a binary file and for damaged UTF-16 or UTF-32.
std::optional<Conversion> convert_to_utf8(const ReadBytes& file, std::string_view encoding,
                                          std::string_view way_out,
                                          const std::function<void(std::string_view)>& write);

}  // namespace playout
