// Reading words as people type them, and saying what was meant when they are wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout {

/// ASCII letters only, so that no locale changes what a name means.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Without the white space, no-break spaces included, at either end.
std::string_view trim(std::string_view text);

/// `max_games` for `Max-Games`.
std::string canonical_key(std::string_view typed);

/// The trimmed pieces between any of the `separators`, empty ones included.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// The same, without the empty ones.
std::vector<std::string> words_of(std::string_view text, std::string_view separators);

/// As many whole UTF-8 characters as fit in `most_bytes`.
std::string_view start_of(std::string_view text, std::size_t most_bytes);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// `from` must not be empty.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// With thousands separated: 50,063,860.
std::string with_commas(std::uint64_t number);

/// "1 game", "50,000 games".
std::string counted(std::int64_t number, std::string_view noun);

/// As valid UTF-8, with spaces for the control characters, which would break a layout or steer a
/// terminal.
std::string printable(std::string_view text);

/// User's text made fit for a message: in double quotes, cut short, control characters escaped.
std::string quote(std::string_view text);

/// The one of the `known` words that `word` is likeliest to be a slip for, if any is close.
std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& known);

/// The end of a message about an unknown `word`: `did you mean "games"?` if one of the `known`
/// words is close, and otherwise all of them.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace playout
