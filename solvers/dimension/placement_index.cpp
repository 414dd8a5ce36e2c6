#include "solvers/dimension/placement_index.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {
namespace {

/// Expands to one expression for each card, so that the compiler knows the card's kind and colours.
template <int... kOffset>
[[gnu::flatten]] CardSet cards_met(const Board& board, Rules rules,
                                   std::integer_sequence<int, kOffset...> /*offsets*/) {
  const auto bit = [&](int index, Card card) {
    return static_cast<std::uint64_t>(meets_placement_card(board, board.filled(), card, rules))
           << index;
  };
  return CardSet((bit(kFirstPlacementCard + kOffset, kDeck[kFirstPlacementCard + kOffset]) | ...));
}

/// Collects the cards that each board of a mix meets. It skips most rotated and mirrored boards.
struct Colouring {
  Mix mix;
  Rules rules;
  Board board;
  std::vector<CardSet> met;

  void fill(Places open, Colour colour) {
    if (colour == kOrange) {
      board[colour] = open;
      met.push_back(
          cards_met(board, rules, std::make_integer_sequence<int, kPlacementCards.size()>()));
      return;
    }
    for (Places part = open;; part = (part - 1) & open) {
      if (size_of(part) == mix[colour] && (colour != kBlack || symmetric_copies(open, part) > 0)) {
        board[colour] = part;
        fill(open & ~part, kColours[colour + 1]);
      }
      if (part == 0) return;
    }
  }
};

}  // namespace

PlacementIndex::PlacementIndex(Mix mix, Rules rules) {
  Colouring colouring{.mix = mix, .rules = rules};
  for (const Places shape : shapes(mix.spheres(), rules)) colouring.fill(shape, kBlack);

  // As a number, a set is larger than its subsets, so this puts each set before its subsets.
  std::vector<CardSet>& met = colouring.met;
  std::ranges::sort(met, std::greater(), &CardSet::bits);
  met.erase(std::ranges::unique(met).begin(), met.end());
  for (const CardSet cards : met) {
    if (!can_meet(cards)) add(cards);
  }
}

void PlacementIndex::add(CardSet met) {
  const int slot = boards_++ % 64;
  if (slot == 0) {
    blocks_.emplace_back();
    met_in_block_.emplace_back();
  }
  met_in_block_.back() |= met;
  for (const int card : met) {
    met_with_[card] |= met;
    blocks_.back().meeting[card - kFirstPlacementCard] |= std::uint64_t{1} << slot;
  }
}

bool PlacementIndex::has_too_many_clashes(CardSet cards, int misses) const {
  CardSet unblamed = cards;
  for (const int card : cards) {
    const CardSet clashing = unblamed - met_with_[card];
    if (clashing.empty() || !unblamed.has(card)) continue;
    if (--misses < 0) return true;
    const int other = clashing.has(card) ? card : *clashing.begin();
    unblamed = unblamed - CardSet::only(card) - CardSet::only(other);
  }
  return false;
}

bool PlacementIndex::can_meet(CardSet cards, int misses) const {
  if (has_too_many_clashes(cards, misses)) return false;
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    std::uint64_t unmet = (cards - met_in_block_[i]).bits();
    for (int excused = 0; excused < misses; ++excused) unmet &= unmet - 1;
    if (unmet == 0 && blocks_[i].has_board(cards, misses)) return true;
  }
  return false;
}

bool PlacementIndex::Block::has_board(CardSet cards, int misses) const {
  constexpr std::uint64_t kAll = ~std::uint64_t{0};
  if (misses == 0) {
    std::uint64_t boards = kAll;
    for (const int card : cards) boards &= meeting[card - kFirstPlacementCard];
    return boards != 0;
  }
  if (misses == 1) {
    std::uint64_t faultless = kAll;
    std::uint64_t boards = kAll;
    for (const int card : cards) {
      const std::uint64_t met = meeting[card - kFirstPlacementCard];
      boards = (boards & met) | faultless;
      faultless &= met;
    }
    return boards != 0;
  }
  // within[n]: the boards that have missed at most n cards so far.
  std::array within{kAll, kAll, kAll, kAll, kAll, kAll};
  for (const int card : cards) {
    const std::uint64_t met = meeting[card - kFirstPlacementCard];
    for (std::size_t n = within.size() - 1; n > 0; --n) {
      within[n] = (within[n] & met) | within[n - 1];
    }
    within[0] &= met;
  }
  return within[misses] != 0;
}

}  // namespace playout::dimension
