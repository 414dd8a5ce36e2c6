// The lines of a text file as UTF-8, whatever encoding and line ending it was saved with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

namespace playout::input {

/// The limit on a line, and on a row whose quoted cells span lines.
inline constexpr std::size_t kLongestLine = std::size_t{4} << 20U;

struct Line {
  std::uint64_t number = 0;  ///< From 1.
  std::string text;
};

/// Reads UTF-8, UTF-16 and UTF-32, and takes a line that is none of these for Windows-1252. Holds
/// little more than one line, and never seeks.
class LineReader {
 public:
  /// Throws InputError if `bytes` are a workbook or another binary file.
  explicit LineReader(std::istream& bytes);
  LineReader(LineReader&& other) noexcept;
  ~LineReader();

  /// Throws InputError, naming the line, if it is too long or is not text.
  std::optional<Line> next();

  /// The first line so far that was read as Windows-1252, or 0.
  std::uint64_t first_legacy_line() const { return first_legacy_line_; }

 private:
  class Converter;

  std::string read_block();
  bool refill();
  void make_utf8(Line& line);

  std::istream& bytes_;
  std::unique_ptr<Converter> from_wide_;  ///< Set for UTF-16 and UTF-32.
  std::unique_ptr<Converter> from_utf8_;
  std::unique_ptr<Converter> from_legacy_;
  std::string unconverted_;
  std::string text_;
  std::size_t position_ = 0;
  bool after_carriage_return_ = false;
  std::uint64_t lines_ = 0;
  std::uint64_t first_legacy_line_ = 0;
};

}  // namespace playout::input
