#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

/// Which sets of placement cards the boards of one mix can meet. It keeps only the set of cards
/// that each board meets, and leaves a board out if another board meets all of those cards too.
class PlacementIndex {
 public:
  PlacementIndex() = default;
  PlacementIndex(Mix mix, Rules rules);

  /// Whether some board misses at most `misses` (up to 5) of these placement cards.
  bool can_meet(CardSet cards, int misses = 0) const;

 private:
  /// For each card, a bit for each of 64 boards, which is 1 if the board meets the card. A block's
  /// boards are similar, so `met_in_block_` rules out most blocks.
  struct Block {
    std::array<std::uint64_t, kPlacementCards.size()> meeting{};

    bool has_board(CardSet cards, int misses) const;
  };

  void add(CardSet met);
  /// Whether the cards hold more than `misses` separate pairs or single cards that no board meets.
  bool has_too_many_clashes(CardSet cards, int misses) const;

  int boards_ = 0;
  /// For each card, the cards that some board meets together with it.
  std::array<CardSet, kDeckSize> met_with_;
  std::vector<Block> blocks_;
  std::vector<CardSet> met_in_block_;
};

}  // namespace playout::dimension
