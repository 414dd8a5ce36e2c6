#include "base/encoding.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

constexpr std::size_t kBlockSize = std::size_t{1} << 16U;
constexpr const char* kUtf8 = "UTF-8";

bool failed(UErrorCode status) { return status > U_ZERO_ERROR; }

void check(UErrorCode status) {
  if (failed(status)) throw std::runtime_error(fmt::format("ICU failed: {}", u_errorName(status)));
}

/// Null if ICU has no such encoding.
icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  // ucnv_open alone would also take options, and the name of a file.
  if (ucnv_countAliases(name.c_str(), &status) == 0) return icu::LocalUConverterPointer();
  return icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status));
}

bool is_wide(std::string_view encoding) {
  return encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32");
}

/// Whether `bytes` are valid UTF-8 without a zero.
bool is_utf8_text(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), bytes.size(), &status);
  return status != U_INVALID_CHAR_FOUND && bytes.find('\0') == std::string_view::npos;
}

/// A file from its start, in blocks that cut no UTF-8 character in two.
class Blocks {
 public:
  explicit Blocks(const ReadBytes& file) : file_(file) {}

  bool at_end() const { return at_end_; }

  std::string next() {
    std::string block = file_(offset_, kBlockSize);
    at_end_ = block.size() < kBlockSize;
    auto size = static_cast<std::int32_t>(block.size());
    if (!at_end_) U8_TRUNCATE_IF_INCOMPLETE(block, 0, size);
    block.resize(size);
    offset_ += size;
    return block;
  }

 private:
  const ReadBytes& file_;
  std::uint64_t offset_ = 0;
  bool at_end_ = false;
};

/// The different words of a file's blocks that are not UTF-8 text. ICU judges only the bytes that
/// it is given, so these are picked from the whole file: the first accent may come late, digits
/// drown it, and a repeated name passes for strong evidence.
struct Sample {
  /// Those that are not UTF-8 themselves; empty if the whole file is.
  std::string words;
  /// By how many the words with UTF-8 accents outnumber them.
  int utf8_lead = 0;
};

Sample sample_of(const ReadBytes& file) {
  constexpr std::size_t kMostJudged = 8000;
  // No encoding in common use has these bytes inside a letter.
  const auto ends_word = [](unsigned char byte) { return byte != 0 && byte < '@'; };
  const auto is_ascii = [](unsigned char byte) { return byte != 0 && byte < 0x80; };
  std::set<std::string, std::less<>> seen;
  Sample sample;
  for (Blocks blocks(file); !blocks.at_end() && sample.words.size() < kMostJudged;) {
    const std::string block = blocks.next();
    if (is_utf8_text(block)) continue;
    for (std::string_view rest = block; !rest.empty();) {
      const std::string_view word(rest.begin(), std::ranges::find_if(rest, ends_word));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      if (std::ranges::all_of(word, is_ascii) || !seen.emplace(word).second) continue;
      sample.utf8_lead += is_utf8_text(word) ? 1 : -1;
      if (!is_utf8_text(word)) sample.words.append(word).append(" ");
    }
  }
  return sample;
}

/// What ICU makes of a file that begins with `start`. It names some encoding for almost any bytes,
/// such as KOI8-R for one `é`, so with little confidence or few letters to go on it has not told.
std::string detect_encoding(const std::string& start, const Sample& judged) {
  const std::string& words = judged.words;
  constexpr int kLeastConfidence = 31;
  constexpr std::size_t kLeastWordBytes = 64;
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(start.data(), start.size(), nullptr, &status);
  if (marked != nullptr) return marked;
  if (judged.utf8_lead > 0) return kUtf8;
  const std::string sample = start + " " + words;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), sample.size(), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  const bool has_told =
      match != nullptr && ucsdet_getConfidence(match, &status) >= kLeastConfidence &&
      (words.size() >= kLeastWordBytes || is_wide(ucsdet_getName(match, &status)));
  // Windows-1252 has all of ISO-8859-1, and the dashes and quotes that a sample may have missed.
  const std::string name = has_told ? ucsdet_getName(match, &status) : "ISO-8859-1";
  return name == "ISO-8859-1" ? "windows-1252" : name;
}

/// The encoding from which to convert `file`, or nothing if it is UTF-8 text as it stands.
std::optional<std::string> choose_encoding(const ReadBytes& file, std::string_view named) {
  constexpr std::size_t kStartBytes = 64;
  std::string encoding = named.empty() ? "" : canonical_encoding(named);
  if (!encoding.empty() && encoding != kUtf8) return encoding;
  const Sample sample = sample_of(file);
  if (sample.words.empty()) return std::nullopt;
  return encoding.empty() ? detect_encoding(file(0, kStartBytes), sample) : encoding;
}

/// Some of these formats have no zero byte, and the others are better refused by name.
void refuse_known_formats(const ReadBytes& file, std::string_view way_out) {
  constexpr auto kFormats = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04", "a workbook or a zip archive"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook"},
      {"%PDF-", "a PDF file"},
      {"{\\rtf", "a rich text file"},
      {"\x1F\x8B", "a compressed file"},
  });
  const std::string start = file(0, 8);
  for (const auto& [signature, name] : kFormats) {
    if (start.starts_with(signature)) {
      throw InputError(fmt::format("this is {}, not plain text; {}", name, way_out));
    }
  }
}

/// Converts one file, block after block.
class Converter {
 public:
  Converter(const std::string& encoding, std::string_view way_out)
      : converter_(open_converter(encoding)), way_out_(way_out), conversion_{encoding} {
    UErrorCode status = converter_.isNull() != 0 ? U_MISSING_RESOURCE_ERROR : U_ZERO_ERROR;
    ucnv_setToUCallBack(converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    check(status);
  }

  const Conversion& conversion() const { return conversion_; }

  std::string decode(std::string_view bytes, bool is_last) {
    std::vector<UChar> units;
    std::array<UChar, 4096> piece{};
    const char* from = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    do {
      status = U_ZERO_ERROR;
      UChar* to = piece.data();
      ucnv_toUnicode(converter_.getAlias(), &to, to + piece.size(), &from,
                     bytes.data() + bytes.size(), nullptr, static_cast<UBool>(is_last), &status);
      check_characters({piece.data(), to});
      units.insert(units.end(), piece.data(), to);
      if (failed(status) && status != U_BUFFER_OVERFLOW_ERROR) units.push_back(replace_invalid());
    } while (failed(status));

    std::string text(3 * units.size(), '\0');
    std::int32_t size = 0;
    u_strToUTF8WithSub(text.data(), text.size(), &size, units.data(), units.size(), kReplacement,
                       nullptr, &status);
    check(status);
    text.resize(size);
    return text;
  }

 private:
  static constexpr UChar kReplacement = 0xFFFD;

  void check_characters(std::span<const UChar> units) {
    for (const UChar unit : units) {
      if (unit == 0) refuse("a zero byte shows that this is binary, not text");
      if (unit == '\r' || (unit == '\n' && previous_ != '\r')) ++line_;
      previous_ = unit;
    }
  }

  UChar replace_invalid() {
    // One lost byte shifts all the characters after it, digits too.
    if (is_wide(conversion_.encoding)) refuse("the Unicode text is damaged or cut short");
    if (conversion_.first_invalid_line == 0) conversion_.first_invalid_line = line_;
    return previous_ = kReplacement;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("line {}: {}; {}", line_, cause, way_out_));
  }

  icu::LocalUConverterPointer converter_;
  std::string_view way_out_;
  Conversion conversion_;
  std::uint64_t line_ = 1;
  UChar previous_ = 0;
};

}  // namespace

ReadBytes bytes_in_memory(std::string_view bytes) {
  return [bytes](std::uint64_t offset, std::size_t size) {
    return std::string(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size));
  };
}

std::string canonical_encoding(std::string_view name) {
  const auto icu_name = [](const std::string& alias) -> std::string {
    const icu::LocalUConverterPointer converter = open_converter(alias);
    UErrorCode status = U_ZERO_ERROR;
    return converter.isNull() != 0 ? "" : ucnv_getName(converter.getAlias(), &status);
  };
  std::string own_name = icu_name(std::string(trim(name)));
  if (own_name.empty()) {
    throw InputError(fmt::format(
        "unknown encoding {}; name one such as UTF-8, UTF-16LE, windows-1252, windows-1251 or "
        "Shift_JIS",
        quote(name)));
  }
  for (const char* standard : {"MIME", "IANA", "WINDOWS"}) {
    UErrorCode status = U_ZERO_ERROR;
    const char* spelling = ucnv_getStandardName(own_name.c_str(), standard, &status);
    // Variants of an encoding share a standard name, which opens only one of them.
    if (spelling != nullptr && icu_name(spelling) == own_name) return spelling;
  }
  return own_name;
}

std::optional<Conversion> convert_to_utf8(const ReadBytes& file, std::string_view encoding,
                                          std::string_view way_out,
                                          const std::function<void(std::string_view)>& write) {
  refuse_known_formats(file, way_out);
  const std::optional<std::string> chosen = choose_encoding(file, encoding);
  if (!chosen) return std::nullopt;

  Converter converter(*chosen, way_out);
  for (Blocks blocks(file); !blocks.at_end();) {
    const std::string block = blocks.next();
    write(converter.decode(block, blocks.at_end()));
  }
  return converter.conversion();
}

}  // namespace playout
