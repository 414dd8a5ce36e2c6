#include "base/encoding.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace playout {
namespace {

/// Null if ICU has no such encoding. ucnv_open alone would also accept options and file names.
icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const bool is_known = ucnv_countAliases(name.c_str(), &status) > 0;
  return icu::LocalUConverterPointer(is_known ? ucnv_open(name.c_str(), &status) : nullptr);
}

bool is_wide(std::string_view name) {
  return name.starts_with("UTF-16") || name.starts_with("UTF-32");
}

/// Whether `encoding` leaves the separators in `bytes` alone, so that no cell of a table moves.
/// Big5 reads `é|` as one letter, and UTF-16 reads any two bytes as one if neither is zero.
bool keeps_separators(std::string_view bytes, const std::string& encoding) {
  if (is_wide(encoding)) return bytes.find('\0') != std::string_view::npos;
  const auto is_pair = [](unsigned char a, char b) { return a >= 0x80 && b == '|'; };
  const icu::LocalUConverterPointer converter = open_converter(encoding);
  // The detector also names EBCDIC encodings, such as IBM420_rtl, which have no converter.
  if (converter.isNull() != 0) return false;
  return encoding == "UTF-8" || ucnv_getMaxCharSize(converter.getAlias()) == 1 ||
         std::ranges::adjacent_find(bytes, is_pair) == bytes.end();
}

std::string guess_encoding(std::string_view bytes) {
  bytes = bytes.substr(0, INT32_MAX);
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), bytes.size(), nullptr, &status);
  if (marked != nullptr) return marked;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), bytes.size(), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  const std::string name = match == nullptr ? "ISO-8859-1" : ucsdet_getName(match, &status);
  // Windows-1252 adds dashes and quotes to ISO-8859-1. ICU looks for them only near the start.
  return name == "ISO-8859-1" || !keeps_separators(bytes, name) ? "windows-1252" : name;
}

/// Follows the converted text, so that a message can name the line.
struct LineCounter {
  std::string_view way_out;
  std::uint64_t line = 1;
  char previous = 0;

  void add(std::string_view text) {
    for (const char c : text) {
      if (c == 0) refuse("a zero byte shows that this is binary, not text");
      if (c == '\r' || (c == '\n' && previous != '\r')) ++line;
      previous = c;
    }
  }
  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("line {}: {}; {}", line, cause, way_out));
  }
};

}  // namespace

std::string canonical_encoding(std::string_view name) {
  const auto icu_name = [](const std::string& alias) -> std::string {
    const icu::LocalUConverterPointer converter = open_converter(alias);
    UErrorCode status = U_ZERO_ERROR;
    return converter.isNull() != 0 ? "" : ucnv_getName(converter.getAlias(), &status);
  };
  std::string own_name = icu_name(std::string(trim(name)));
  if (own_name.empty()) {
    throw InputError("unknown encoding " + quote(name) +
                     "; name one such as UTF-8, UTF-16LE, windows-1252, windows-1251 or Shift_JIS");
  }
  for (const char* standard : {"MIME", "IANA", "WINDOWS"}) {
    UErrorCode status = U_ZERO_ERROR;
    const char* spelling = ucnv_getStandardName(own_name.c_str(), standard, &status);
    // Variants of an encoding share a standard name, which opens only one of them.
    if (spelling != nullptr && icu_name(spelling) == own_name) return spelling;
  }
  return own_name;
}

Conversion convert_to_utf8(std::string_view bytes, std::string_view encoding,
                           std::string_view way_out,
                           const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kBlockSize = std::size_t{1} << 16U;
  Conversion conversion{encoding.empty() ? guess_encoding(bytes) : canonical_encoding(encoding)};
  const bool keeps_utf8_lines = encoding.empty() && !is_wide(conversion.encoding);
  const icu::LocalUConverterPointer converter = open_converter(conversion.encoding);
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);

  std::vector<UChar> units(4 * kBlockSize);
  std::string text;
  LineCounter lines{way_out};
  const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
  while (!bytes.empty()) {
    std::string_view piece = bytes.substr(0, kBlockSize);
    if (keeps_utf8_lines) {
      piece = {piece.begin(), std::find_if(piece.begin() + 1, piece.end(), ends_line)};
    }
    const std::size_t old_size = text.size();
    const char* end = piece.data();
    status = U_ZERO_ERROR;
    if (keeps_utf8_lines && is_utf8_text(piece)) {
      text += piece;
      end += piece.size();
    } else {
      const bool is_cut = piece.size() == kBlockSize && bytes.size() > kBlockSize;
      UChar* filled = units.data();
      ucnv_toUnicode(converter.getAlias(), &filled, filled + units.size(), &end, end + piece.size(),
                     nullptr, static_cast<UBool>(!is_cut), &status);
      icu::UnicodeString(0, units.data(), filled - units.data()).toUTF8String(text);
    }
    bytes.remove_prefix(end - bytes.data());

    lines.add(std::string_view(text).substr(old_size));
    if (status > U_ZERO_ERROR) {
      // One lost byte of UTF-16 or UTF-32 changes every later character, digits included.
      if (is_wide(conversion.encoding)) lines.refuse("the Unicode text is damaged or cut short");
      if (conversion.first_invalid_line == 0) conversion.first_invalid_line = lines.line;
      text += "\uFFFD";
      lines.previous = text.back();
    }
    if (text.size() >= kBlockSize || bytes.empty()) write(std::exchange(text, ""));
  }
  return conversion;
}

}  // namespace playout
