#include "base/text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/utf8.hpp"

namespace playout {
namespace {

char shift_letter(char c, char from, char to) {
  return c >= from && c < from + 26 ? static_cast<char>(c - from + to) : c;
}

std::string shift_letters(std::string_view text, char from, char to) {
  std::string shifted(text);
  for (char& c : shifted) c = shift_letter(c, from, to);
  return shifted;
}

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The edit distance: the fewest insertions, deletions, replacements and swaps of neighbouring
/// letters that turn `a` into `b`.
std::size_t typos_between(std::string_view a, std::string_view b) {
  std::vector typos(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        typos[i][j] = i + j;
        continue;
      }
      const std::size_t replaced = typos[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      typos[i][j] = std::min({typos[i - 1][j] + 1, typos[i][j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        typos[i][j] = std::min(typos[i][j], typos[i - 2][j - 2] + 1);
      }
    }
  }
  return typos[a.size()][b.size()];
}

}  // namespace

std::string lower_case(std::string_view text) { return shift_letters(text, 'A', 'a'); }
std::string upper_case(std::string_view text) { return shift_letters(text, 'a', 'A'); }

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return shift_letter(c, 'A', 'a'); };
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  while (!text.empty()) {
    if (is_space(text.front())) {
      text.remove_prefix(1);
    } else if (is_space(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(kNoBreakSpace.size());
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(kNoBreakSpace.size());
    } else {
      break;
    }
  }
  return text;
}

std::string canonical_key(std::string_view typed) {
  std::string key = lower_case(trim(typed));
  std::ranges::replace(key, '-', '_');
  return key;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    pieces.emplace_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> words = split(text, separators);
  std::erase(words, "");
  return words;
}

std::string_view start_of(std::string_view text, std::size_t most_bytes) {
  while (most_bytes > 0 && most_bytes < text.size() && (text[most_bytes] & 0xC0) == 0x80)
    --most_bytes;
  return text.substr(0, most_bytes);
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string with_commas(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{}{} {}{}", number < 0 ? "-" : "", with_commas(std::abs(number)), noun,
                     number == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  return replace_stray_bytes(valid_utf8(text), [](unsigned char) { return " "; }, true);
}

std::string quote(std::string_view text) {
  const std::string_view kept = start_of(text, 200);
  const auto escaped = [](unsigned char byte) { return fmt::format("\\x{:02x}", byte); };
  return '"' + replace_stray_bytes(kept, escaped, true) +
         (kept.size() < text.size() ? "...\"" : "\"");
}

std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& known) {
  constexpr std::size_t kLongestCompared = 64;
  const std::string typed = lower_case(word.substr(0, kLongestCompared));
  std::optional<std::string> nearest;
  std::size_t fewest = (typed.size() + 1) / 3 + 1;
  for (const std::string& candidate : known) {
    const std::string name = lower_case(candidate);
    const bool is_part = typed.size() >= 3 && name.find(typed) != std::string::npos;
    const std::size_t typos = is_part ? 1 : typos_between(typed, name);
    if (typos < fewest) {
      fewest = typos;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  if (const auto nearest = nearest_word(word, known))
    return "did you mean " + quote(*nearest) + "?";
  return "the choices are " + join(known, ", ");
}

}  // namespace playout
