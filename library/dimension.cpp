#include "base/lists.hpp"
#include "library/as_argument.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"

// The public header declares other things with these names, so the internal ones get aliases before
// it is included.
namespace playout::own_dimension {
using dimension::Board, dimension::Deal, dimension::Rules;
using dimension::parse_board, dimension::parse_deal, dimension::to_string;
}  // namespace playout::own_dimension

#include "playout/dimension.hpp"

namespace playout::dimension::inline v1 {

struct Internals {
  static own_dimension::Deal of(const Deal& deal) {
    return list_of(deal.cards_, [](std::uint8_t index) { return kDeck[index]; });
  }
  static own_dimension::Board of(const Board& board) {
    own_dimension::Board own;
    for (const Colour colour : kColours) own[colour] = board.places_[colour];
    return own;
  }
  static own_dimension::Rules of(Rules rules) { return static_cast<own_dimension::Rules>(rules); }

  static Deal wrap(const own_dimension::Deal& own) {
    Deal deal;
    for (const Card card : own)
      deal.cards_.push_back(std::ranges::find(kDeck, card) - kDeck.begin());
    return deal;
  }
  static Board wrap(const own_dimension::Board& own) {
    Board board;
    for (const Colour colour : kColours) board.places_[colour] = own[colour];
    return board;
  }
};

Deal parse_deal(std::string_view cards) {
  return Internals::wrap(as_argument([&] { return own_dimension::parse_deal(cards); }));
}

Board parse_board(std::string_view spheres, Rules rules) {
  return Internals::wrap(
      as_argument([&] { return own_dimension::parse_board(spheres, Internals::of(rules)); }));
}

std::string to_string(const Deal& deal) { return own_dimension::to_string(Internals::of(deal)); }
std::string to_string(const Board& board) { return own_dimension::to_string(Internals::of(board)); }

Score score(const Board& board, const Deal& deal, Rules rules) {
  const auto own = score(Internals::of(board), Internals::of(deal), Internals::of(rules));
  return {own.points, own.flag};
}

Solution solve(const Deal& deal, Rules rules) {
  const auto own = solve(Internals::of(deal), Internals::of(rules));
  return {Internals::wrap(own.board), {own.score.points, own.score.flag}};
}

}  // namespace playout::dimension::inline v1
