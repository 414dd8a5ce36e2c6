// The lines of UTF-8 text, whatever line ends it was saved with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/encoding.hpp"

namespace playout {

inline constexpr std::size_t kLongestLine = std::size_t{4} << 20U;

/// The start of a line.
struct Bookmark {
  std::uint64_t offset = 0;  ///< In bytes of UTF-8.
  std::uint64_t line = 1;

  bool operator==(const Bookmark&) const = default;
};

/// Holds little more than one line.
class LineReader {
 public:
  explicit LineReader(ReadBytes text) : text_(std::move(text)) {}

  /// A line without its end or a byte-order mark, valid until the next call. Throws InputError,
  /// naming the line, if it is too long.
  std::optional<std::string_view> next();

  /// Of the line that next() will give.
  Bookmark bookmark() const { return {buffer_offset_ + position_, line_}; }
  void seek(Bookmark bookmark);

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(position_); }
  bool read_more();

  ReadBytes text_;
  std::string buffer_;
  std::uint64_t buffer_offset_ = 0;
  std::size_t position_ = 0;  ///< In the buffer.
  std::uint64_t line_ = 1;
};

}  // namespace playout
