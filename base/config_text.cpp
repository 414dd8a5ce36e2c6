#include "base/config_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text_file.hpp"

namespace playout {
namespace {

/// The position of the last quote of the string that opens at `start`.
std::size_t end_of_string(std::string_view toml, std::size_t start) {
  const char mark = toml[start];
  const bool is_long = toml.substr(start, 3) == std::string(3, mark);
  const std::string closing(is_long ? 3 : 1, mark);
  for (std::size_t i = start + closing.size(); i < toml.size(); ++i) {
    if (mark == '"' && toml[i] == '\\') {
      ++i;
    } else if (toml.substr(i).starts_with(closing)) {
      return is_long ? std::min(toml.find_first_not_of(mark, i), toml.size()) - 1 : i;
    }
  }
  return toml.size();
}

/// The position of the last byte of what starts at `start`: a string, a comment, or just that byte.
std::size_t end_of_piece(std::string_view toml, std::size_t start) {
  if (toml[start] == '"' || toml[start] == '\'') return end_of_string(toml, start);
  if (toml[start] == '#') return std::min(toml.find('\n', start), toml.size()) - 1;
  return start;
}

/// Text copied from a web page has no-break spaces, which TOML allows only inside strings.
std::string with_plain_spaces(std::string_view toml) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  std::string plain;
  while (!toml.empty()) {
    const bool is_space = toml.starts_with(kNoBreakSpace);
    const std::string_view piece =
        is_space ? kNoBreakSpace : toml.substr(0, end_of_piece(toml, 0) + 1);
    plain += is_space ? " " : piece;
    toml.remove_prefix(piece.size());
  }
  return plain;
}

}  // namespace

std::string read_config_text(const std::string& path, std::string_view what) {
  return with_plain_spaces(read_text_file(path, kMostConfigBytes, what));
}

void check_nesting(std::string_view toml, const std::string& source) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t i = 0; i < toml.size(); i = end_of_piece(toml, i) + 1) {
    const char c = toml[i];
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') --brackets;
    if (c == '.') ++dots;
    if (c == ',' || c == '=' || c == '\n') dots = 0;
    if (brackets + dots > kMostNesting) {
      throw InputError(fmt::format("{}:{}: nested deeper than the limit of {} levels", source,
                                   std::ranges::count(toml.substr(0, i), '\n') + 1, kMostNesting));
    }
  }
}

}  // namespace playout
