// Small operations on text, and suggestions for misspelt words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout {

/// These change only ASCII letters, so that a name means the same in every locale.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

inline bool is_ascii(unsigned char byte) { return byte < 0x80; }

/// Removes white space, including no-break spaces, from both ends.
std::string_view trim(std::string_view text);

/// `max_games` for `Max-Games`.
std::string canonical_key(std::string_view typed);

/// The trimmed pieces between any of the `separators`, empty ones included.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// Like split(), but without the empty pieces.
std::vector<std::string> words_of(std::string_view text, std::string_view separators);

/// As many whole UTF-8 characters as fit in `most_bytes`.
std::string_view start_of(std::string_view text, std::size_t most_bytes);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// `from` must not be empty.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// 50063860 becomes "50,063,860".
std::string with_commas(std::uint64_t number);

/// "1 game", "50,000 games".
std::string counted(std::int64_t number, std::string_view noun);

/// Makes `text` valid UTF-8, and replaces control characters with spaces so that they can't break a
/// layout or send commands to a terminal.
std::string printable(std::string_view text);

/// A user's text for a message: in double quotes, shortened if long, with control characters
/// escaped.
std::string quote(std::string_view text);

/// The `known` word that is closest to `word`, if any is close enough for `word` to be a typo.
std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& known);

/// The end of a message about an unknown `word`: `did you mean "games"?` if one of the `known`
/// words is close, and otherwise a list of them all.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace playout
