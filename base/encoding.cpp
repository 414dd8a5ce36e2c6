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
constexpr const char* kWestern = "windows-1252";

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

/// The different words of `file` that are not UTF-8 text; empty if all of it is. ICU judges only
/// the bytes that it is given, so these are picked from the whole file: the first accent may come
/// late, digits drown it, and one name that is repeated passes for strong evidence.
std::string words_to_judge(const ReadBytes& file) {
  constexpr std::size_t kMostJudged = 8000;
  // No encoding in common use has these bytes inside a letter.
  const auto ends_word = [](unsigned char byte) { return byte != 0 && byte < '@'; };
  std::set<std::string, std::less<>> seen;
  std::string words;
  for (Blocks blocks(file); !blocks.at_end() && words.size() < kMostJudged;) {
    const std::string block = blocks.next();
    if (is_utf8_text(block)) continue;
    for (std::string_view rest = block; !rest.empty();) {
      const std::string_view word(rest.begin(), std::ranges::find_if(rest, ends_word));
      if (!is_utf8_text(word) && seen.emplace(word).second) words.append(word).append(" ");
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
  return words;
}

struct Guess {
  std::string encoding;
  int confidence = 0;  ///< Up to 100.
};

/// ICU's best guess at `sample` among the encodings that are `allowed`.
Guess best_guess(std::string_view sample, bool (*allowed)(std::string_view)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), sample.size(), &status);
  check(status);
  // Finding no match counts as a failure, and leaves the count at 0.
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const char* name = ucsdet_getName(match, &status);
    if (allowed(name)) return {name, ucsdet_getConfidence(match, &status)};
  }
  return {};
}

/// The UTF-16 or UTF-32 of a file that begins with `start`, or nothing.
std::optional<std::string> wide_encoding(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(start.data(), start.size(), nullptr, &status);
  if (marked != nullptr && is_wide(marked)) return marked;

  // ICU knows unmarked UTF-16 by the zero halves of its first 15 characters, which a title in
  // another alphabet lacks. It gives any bytes 10, and 10 more for each such character.
  constexpr int kOneStrayZero = 20;
  const std::size_t zero = start.find('\0');
  if (zero == std::string_view::npos) return std::nullopt;
  const Guess guess = best_guess(start.substr(zero - zero % 2),
                                 [](std::string_view name) { return name.starts_with("UTF-16"); });
  return guess.confidence > kOneStrayZero ? std::optional(guess.encoding) : std::nullopt;
}

/// ICU's guess at `words`, which are not UTF-8. On a few Western names its first guess is wrong one
/// time in seven, so another alphabet needs enough words and a clear lead.
std::string narrow_encoding(std::string_view words) {
  constexpr std::size_t kLeastBytes = 64;
  constexpr int kLeastLead = 30;
  // Unicode is ruled out by now, and IBM's encodings are EBCDIC, which has other digits.
  const Guess best = best_guess(words, [](std::string_view name) {
    return !name.starts_with("UTF") && !name.starts_with("IBM");
  });
  const Guess western = best_guess(
      words, [](std::string_view name) { return name == kWestern || name == "ISO-8859-1"; });
  const bool is_clear =
      words.size() >= kLeastBytes && best.confidence >= western.confidence + kLeastLead;
  return is_clear ? canonical_encoding(best.encoding) : kWestern;
}

/// The encoding from which to convert `file`, or nothing if it is UTF-8 text as it stands.
std::optional<std::string> choose_encoding(const ReadBytes& file, std::string_view named) {
  std::string encoding = named.empty() ? "" : canonical_encoding(named);
  if (!encoding.empty() && encoding != kUtf8) return encoding;
  if (encoding.empty()) {
    if (auto wide = wide_encoding(file(0, kBlockSize))) return wide;
  }
  const std::string words = words_to_judge(file);
  if (words.empty()) return std::nullopt;
  return encoding.empty() ? narrow_encoding(words) : encoding;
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

/// In a file that mixes UTF-8 with Windows-1252, names may come out wrong, but no heading, count or
/// card may. These are the UTF-8 characters beyond ASCII that those hold, as Windows-1252 shows
/// them.
void restore_punctuation(std::string& text) {
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"ï»¿", "\uFEFF"},
      {"Â\u00A0", "\u00A0"},
      {"Ã—", "\u00D7"},
      {"â€‹", "\u200B"},
      {"â€“", "\u2013"},
      {"â€”", "\u2014"},
  });
  for (const auto& [shown, meant] : kSpellings) {
    for (std::size_t at = 0; (at = text.find(shown, at)) != std::string::npos;) {
      text.replace(at, shown.size(), meant);
    }
  }
}

/// Converts one file, block after block.
class Decoder {
 public:
  Decoder(const std::string& encoding, std::string_view way_out)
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
    if (conversion_.encoding == kWestern) restore_punctuation(text);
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

  Decoder decoder(*chosen, way_out);
  for (Blocks blocks(file); !blocks.at_end();) {
    const std::string block = blocks.next();
    write(decoder.decode(block, blocks.at_end()));
  }
  return decoder.conversion();
}

}  // namespace playout
