// Splits UTF-8 text into lines, which may end in LF, CRLF or CR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace playout {

inline constexpr std::size_t kLongestLine = std::size_t{4} << 20U;

/// Returns `size` bytes of a file from `offset`, or fewer if the file ends sooner.
using ReadBytes = std::function<std::string(std::uint64_t offset, std::size_t size)>;

/// The start of a line.
struct Bookmark {
  std::uint64_t offset = 0;  ///< In bytes of UTF-8.
  std::uint64_t line = 1;

  bool operator==(const Bookmark&) const = default;
};

/// Reads a file line by line. It keeps only one line and one block in memory.
class LineReader {
 public:
  explicit LineReader(ReadBytes text) : text_(std::move(text)) {}

  /// The next line, without its line end or a byte-order mark. It is valid until the next call.
  /// Throws InputError, naming the line, if it is too long.
  std::optional<std::string_view> next();

  /// The number of the line that next() returned last.
  std::uint64_t line_number() const { return line_ - 1; }

  /// The start of the line that next() will return.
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
