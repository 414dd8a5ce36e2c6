#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

/// All that the boards of one mix can do about placement cards. A board matters only for the set
/// of cards that it meets, and only if no other board meets those and more.
class PlacementIndex {
 public:
  PlacementIndex() = default;
  PlacementIndex(Mix mix, Rules rules);

  /// Whether some board misses at most `misses` (up to 5) of these placement cards.
  bool can_meet(CardSet cards, int misses = 0) const;

 private:
  /// 64 boards, a bit each. Neighbours are alike, so `met_in_block_` rules most blocks out.
  struct Block {
    std::array<std::uint64_t, kPlacementCards.size()> meeting{};

    bool has_board(CardSet cards, int misses) const;
  };

  void add(CardSet met);
  /// Whether the cards hold more than `misses` separate pairs or single cards that no board meets.
  bool has_too_many_clashes(CardSet cards, int misses) const;

  int boards_ = 0;
  /// By card: those that some board meets together with it.
  std::array<CardSet, kDeckSize> met_with_;
  std::vector<Block> blocks_;
  std::vector<CardSet> met_in_block_;
};

}  // namespace playout::dimension
