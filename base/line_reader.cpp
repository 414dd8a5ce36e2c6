#include "base/line_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"

namespace playout {

bool LineReader::read_more() {
  // The block is small because a seek may discard most of it.
  constexpr std::size_t kBlockSize = std::size_t{1} << 14U;
  buffer_.erase(0, position_);
  buffer_offset_ += std::exchange(position_, 0);
  const std::string block = text_(buffer_offset_ + buffer_.size(), kBlockSize);
  buffer_ += block;
  return !block.empty();
}

std::optional<std::string_view> LineReader::next() {
  const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
  std::size_t length = 0;
  // The byte after the line end is needed too, to tell CR from CRLF.
  do {
    const std::string_view rest = unread().substr(length);
    length += std::ranges::find_if(rest, ends_line) - rest.begin();
    if (length > kLongestLine) {
      throw InputError(
          fmt::format("line {}: longer than the limit of {} MiB; put one row on a line", line_,
                      kLongestLine >> 20U));
    }
  } while (length + 1 >= unread().size() && read_more());

  std::string_view line = unread().substr(0, length);
  const std::string_view after = unread().substr(length);
  if (after.empty()) {
    constexpr char kDosEndOfFile = '\x1A';
    if (line.ends_with(kDosEndOfFile)) line.remove_suffix(1);
    if (line.empty()) return std::nullopt;
  } else {
    length += after.starts_with("\r\n") ? 2 : 1;
  }
  position_ += length;
  ++line_;

  // Files joined end to end have a byte-order mark on later lines too.
  constexpr std::string_view kMark = "\uFEFF";
  if (line.starts_with(kMark)) line.remove_prefix(kMark.size());
  return line;
}

void LineReader::seek(Bookmark bookmark) {
  if (bookmark.offset < buffer_offset_ || bookmark.offset > buffer_offset_ + buffer_.size()) {
    buffer_.clear();
    buffer_offset_ = bookmark.offset;
  }
  position_ = bookmark.offset - buffer_offset_;
  line_ = bookmark.line;
}

}  // namespace playout
