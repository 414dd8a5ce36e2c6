// Boards as text: a letter or a colour's name for each place.
#include <array>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout::dimension {
namespace {

/// The parts of the tray that a typed board may name, each with its first place.
constexpr std::array<std::pair<std::string_view, std::size_t>, 7> kTrayParts{
    {{"bottom", 0},
     {"centre", 0},
     {"center", 0},
     {"ring", 1},
     {"middle", 7},
     {"top", 10},
     {"opposite", kOppositePlace}}};

/// Adds to `letters` what one word of a board stands for.
void add_board_word(const std::string& word, std::string& letters) {
  for (const auto& [part, first_place] : kTrayParts) {
    if (!equal_ignoring_case(word, part)) continue;
    if (letters.size() > first_place) {
      throw InputError(
          fmt::format("{} comes too late; a board has 1 centre, 6 ring, 3 middle and 1 top place, "
                      "in that order",
                      quote(word)));
    }
    letters.resize(first_place, '.');
    return;
  }
  std::string meant = equal_ignoring_case(word, "empty") ? "." : upper_case(word);
  for (const Colour colour : kColours) {
    if (equal_ignoring_case(word, name(colour))) meant = letter(colour);
  }
  if (const auto wrong = meant.find_first_not_of(".KWBGO"); wrong != std::string::npos) {
    const std::string subject =
        word == upper_case(word) ? fmt::format("counting from 0, place {}", letters.size() + wrong)
                                 : quote(word);
    throw InputError(fmt::format("{} is not one of K W B G O, a colour's name, or . for empty; {}",
                                 subject, kColourKey));
  }
  letters += meant;
}

/// One of `.KWBGO` for each place, up to the last place that the text gives.
std::string board_letters(std::string_view text) {
  const std::vector<std::string> items = split(replace_all(text, "\u00A0", " "), ",;");
  std::string letters;
  for (const std::string& item : items) {
    if (item.empty() && &item != &items.back()) {
      throw InputError(R"(a comma has nothing before it; write "empty" or . for an empty place)");
    }
    for (const std::string& word : words_of(item, ":() \t\n\v\f\r")) add_board_word(word, letters);
  }
  return letters;
}

void check_stacking(const Board& board, const std::string& shown) {
  const Places filled = board.filled();
  for (int place = 0; place < kPlaceCount; ++place) {
    if (!has_place(filled, place) || lies_within(kSupports[place], filled)) continue;
    throw InputError(fmt::format(
        "board {}: the {} sphere at place {} has no support at place {} (places count from 0)",
        shown, name(*board.at(place)), place,
        std::countr_zero(static_cast<Places>(kSupports[place] & ~filled))));
  }
  if (has_place(filled, kOppositePlace) && (filled & kOverlappedByOpposite) != 0) {
    throw InputError(
        fmt::format("board {}: place 11 can be filled only while places 8 and 9 are empty", shown));
  }
}

}  // namespace

Board parse_board(std::string_view text, Rules rules) {
  const std::string shown = quote(trim(text));
  const std::string letters = at_place("board " + shown, [&] { return board_letters(text); });
  const int place_count = rules == Rules::kClassic ? kMostSpheres : kPlaceCount;
  if (std::ssize(letters) > place_count) {
    throw InputError(fmt::format(
        "board {} is too long: it has {} places, and the tray has {}{}", shown, letters.size(),
        place_count, letters.size() == kPlaceCount ? " (12 under the published rules)" : ""));
  }
  Board board;
  for (int place = 0; place < std::ssize(letters); ++place) {
    const std::optional<Colour> colour = colour_of(letters[place]);
    if (!colour) continue;
    if (size_of(board[*colour]) == kSpheresPerColour) {
      throw InputError(fmt::format(
          "board {}: place {} holds a fourth {} ({}) sphere; there are three of each colour{}",
          shown, place, name(*colour), letter(*colour),
          *colour == kBlue ? ", and K is black" : ""));
    }
    board[*colour] |= places(place);
  }
  check_stacking(board, shown);
  return board;
}

std::string to_string(const Board& board) {
  std::string text(board.at(kOppositePlace) ? kPlaceCount : kMostSpheres, '.');
  for (int place = 0; place < std::ssize(text); ++place) {
    if (const auto colour = board.at(place)) text[place] = letter(*colour);
  }
  return text;
}

}  // namespace playout::dimension
