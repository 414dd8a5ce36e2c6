#include "base/display_width.hpp"

#include <unicode/uchar.h>
#include <unicode/utext.h>

namespace playout {
namespace {

std::size_t width_of(UChar32 character) {
  constexpr UChar32 kSoftHyphen = 0xAD;
  if (character <= kSoftHyphen) return 1;
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  // macOS stores a Korean syllable as separate letters, and only its first letter takes up room.
  const int jamo = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::size_t display_width(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer characters(
      utext_openUTF8(nullptr, text.data(), text.size(), &status));
  if (status > U_ZERO_ERROR) return text.size();
  std::size_t width = 0;
  for (UChar32 c = 0; (c = utext_next32(characters.getAlias())) != U_SENTINEL;) {
    width += width_of(c);
  }
  return width;
}

}  // namespace playout
