#include "experiments/input/lines.hpp"

#include <algorithm>
#include <array>
#include <istream>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "base/input_error.hpp"

namespace playout::input {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kBlockSize = std::size_t{1} << 16U;
constexpr std::string_view kSaveAsCsv = "save it as CSV (UTF-8)";

struct Signature {
  std::string_view start;
  const char* name;
};

constexpr std::array kBinaryFormats = std::to_array<Signature>({
    {"PK\x03\x04", "a workbook or a zip archive"},
    {"\xD0\xCF\x11\xE0", "an Excel workbook"},
    {"%PDF-", "a PDF file"},
    {"{\\rtf", "a rich text file"},
    {"\x1F\x8B", "a compressed file"},
});

// UTF-32's little-endian mark starts with UTF-16's, so it comes first.
constexpr std::array kByteOrderMarks = std::to_array<Signature>({
    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
    {"\xFF\xFE", "UTF-16LE"},
    {"\xFE\xFF", "UTF-16BE"},
});

/// The name for iconv of the UTF-16 or UTF-32 that `start` is in, or null.
const char* wide_encoding(std::string_view start) {
  for (const Signature& mark : kByteOrderMarks) {
    if (start.starts_with(mark.start)) return mark.name;
  }
  // Without a mark, UTF-16 shows in the zero halves of its ASCII characters.
  std::array<std::size_t, 2> zeros{};
  start = start.substr(0, 256);
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] > start.size() / 4 && zeros[0] < zeros[1] / 4) return "UTF-16LE";
  if (zeros[0] > start.size() / 4 && zeros[1] < zeros[0] / 4) return "UTF-16BE";
  return nullptr;
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

class LineReader::Converter {
 public:
  Converter(const char* from, const char* to) : handle_(iconv_open(to, from)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw std::system_error(errno, std::generic_category(),
                              fmt::format("this system cannot convert {} to {}", from, to));
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  /// Converts the valid start of `bytes`, and leaves the rest there.
  std::string consume(std::string& bytes) {
    std::string converted(3 * bytes.size(), '\0');  // Windows-1252's euro sign grows the most.
    char* from = bytes.data();
    char* to = converted.data();
    std::size_t unread = bytes.size();
    std::size_t room = converted.size();
    iconv(handle_, &from, &unread, &to, &room);
    bytes.erase(0, bytes.size() - unread);
    converted.resize(converted.size() - room);
    return converted;
  }

  std::optional<std::string> convert(std::string bytes) {
    std::string converted = consume(bytes);
    return bytes.empty() ? std::optional(std::move(converted)) : std::nullopt;
  }

 private:
  iconv_t handle_;
};

LineReader::LineReader(std::istream& bytes) : bytes_(bytes), unconverted_(read_block()) {
  for (const Signature& format : kBinaryFormats) {
    if (unconverted_.starts_with(format.start)) {
      throw InputError(fmt::format("this is {}, not plain text; {}", format.name, kSaveAsCsv));
    }
  }
  if (const char* encoding = wide_encoding(unconverted_)) {
    from_wide_ = std::make_unique<Converter>(encoding, "UTF-8");
  } else {
    text_.swap(unconverted_);
  }
}

LineReader::LineReader(LineReader&& other) noexcept = default;
LineReader::~LineReader() = default;

std::string LineReader::read_block() {
  std::string block(kBlockSize, '\0');
  bytes_.read(block.data(), kBlockSize);
  if (bytes_.bad()) throw std::system_error(errno, std::generic_category(), "cannot read input");
  block.resize(bytes_.gcount());
  return block;
}

bool LineReader::refill() {
  position_ = 0;
  text_ = read_block();
  if (from_wide_) {
    unconverted_ += text_;
    text_ = from_wide_->consume(unconverted_);
    if (text_.empty() && !unconverted_.empty()) {
      throw InputError(fmt::format("line {}: the Unicode text is damaged or cut short; {}",
                                   lines_ + 1, kSaveAsCsv));
    }
  }
  return !text_.empty();
}

std::optional<Line> LineReader::next() {
  Line line{.number = lines_ + 1};
  bool ended = false;
  while (!ended && (position_ < text_.size() || refill())) {
    if (std::exchange(after_carriage_return_, false) && text_[position_] == '\n') {
      ++position_;
      continue;
    }
    const auto start = text_.begin() + static_cast<std::ptrdiff_t>(position_);
    const auto end =
        std::find_if(start, text_.end(), [](char c) { return c == '\n' || c == '\r'; });
    line.text.append(start, end);
    ended = end != text_.end();
    after_carriage_return_ = ended && *end == '\r';
    position_ += end - start + (ended ? 1 : 0);
    if (std::find(start, end, '\0') != end) {
      throw InputError(fmt::format("line {}: a zero byte shows that this is binary, not text; {}",
                                   line.number, kSaveAsCsv));
    }
    if (line.text.size() > kLongestLine) {
      throw InputError(
          fmt::format("line {}: longer than the limit of {} MiB; put one row on a line",
                      line.number, kLongestLine >> 20U));
    }
  }
  constexpr char kDosEndOfFile = '\x1A';
  if (!ended && line.text.ends_with(kDosEndOfFile)) line.text.pop_back();
  if (!ended && line.text.empty()) return std::nullopt;
  ++lines_;
  if (!is_ascii(line.text)) make_utf8(line);
  return line;
}

void LineReader::make_utf8(Line& line) {
  // Files joined end to end have a byte-order mark on later lines too.
  constexpr std::string_view kMark = "\uFEFF";
  if (line.text.starts_with(kMark)) line.text.erase(0, kMark.size());

  if (!from_utf8_) from_utf8_ = std::make_unique<Converter>("UTF-8", "UTF-16LE");
  if (from_utf8_->convert(line.text)) return;

  if (!from_legacy_) from_legacy_ = std::make_unique<Converter>("WINDOWS-1252", "UTF-8");
  std::optional<std::string> converted = from_legacy_->convert(line.text);
  if (!converted) {
    throw InputError(fmt::format("line {}: not text in UTF-8, UTF-16 or Windows-1252; {}",
                                 line.number, kSaveAsCsv));
  }
  line.text = std::move(*converted);
  if (first_legacy_line_ == 0) first_legacy_line_ = line.number;
}

}  // namespace playout::input
