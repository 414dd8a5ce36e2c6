#include "solvers/dimension/count.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "solvers/dimension/bounds.hpp"

namespace playout::dimension {
namespace {

constexpr int kUnwanted = -1;

/// By mix code: the most placement cards that a wanted board of the mix may miss, or kUnwanted.
using Allowances = std::array<int, Mix::kCodes>;

/// No board scores more than `best`, so a board that is within its allowance scores exactly `best`.
Allowances allowances_for(Score best, const Deal& deal, Rules rules) {
  const Bounds bounds(deal, rules);
  Allowances allowances;
  for (int code = 0; code < Mix::kCodes; ++code) {
    const Mix mix = Mix::from_code(code);
    const int count_misses = bounds.count_misses(mix);
    int misses = kUnwanted;
    while (misses < kDeckSize && score_of(mix, count_misses + misses + 1, rules) >= best) ++misses;
    allowances[code] = misses < bounds.placement_misses(mix) ? kUnwanted : misses;
  }
  return allowances;
}

/// Fills each shape one colour at a time, and checks a card as soon as its colours are placed.
/// Calls `visit(board, copies)` for the wanted boards. With `skips_symmetric`, one board stands for
/// `copies` rotated or mirrored boards.
template <typename Visit>
class BoardWalk {
 public:
  BoardWalk(const Deal& deal, Rules rules, bool skips_symmetric, Visit visit)
      : rules_(rules), skips_symmetric_(skips_symmetric), visit_(std::move(visit)) {
    for (const Card card : deal) {
      if (!card.is_count()) cards_ending_in_[std::max(card.first, card.second)].push_back(card);
    }
  }

  void walk(const Allowances& allowances) {
    for (int spheres = kMostSpheres; spheres >= 0; --spheres) {
      for (Allowances& row : allowances_) row.fill(kUnwanted);
      for (int code = 0; code < Mix::kCodes; ++code) {
        if (Mix::from_code(code).spheres() != spheres) continue;
        for (const Colour colour : kColours) {
          int& most = allowances_[colour][code >> 2 * (kOrange - colour)];
          most = std::max(most, allowances[code]);
        }
      }
      for (const Places shape : shapes(spheres, rules_)) {
        shape_ = shape;
        choose<kBlack>({.open = shape}, 0, shape);
      }
    }
  }

 private:
  /// The state after the earlier colours are placed.
  struct Start {
    Places open = 0;
    int code = 0;  ///< The first digits of the mix's code.
    int misses = 0;
  };

  /// Tries the colour on `chosen`, and on every larger set that adds places from `choices`.
  template <Colour kColour>
  void choose(Start start, Places chosen, Places choices) {
    place<kColour>(start, chosen);
    if (size_of(chosen) == kSpheresPerColour) return;
    while (choices != 0) {
      const Places lowest = choices & -choices;
      choices ^= lowest;
      choose<kColour>(start, chosen | lowest, choices);
    }
  }

  template <Colour kColour>
  void place(Start start, Places chosen) {
    Start next{static_cast<Places>(start.open ^ chosen), 4 * start.code + size_of(chosen),
               start.misses};
    const int allowance = allowances_[kColour][next.code];
    if (next.misses > allowance) return;
    board_[kColour] = chosen;
    for (const Card card : cards_ending_in_[kColour]) {
      if (!meets_placement_card(board_, shape_, card, rules_) && ++next.misses > allowance) return;
    }
    if (kColour == kBlack && skips_symmetric_) copies_ = symmetric_copies(shape_, chosen);
    if constexpr (kColour == kOrange) {
      visit_(board_, copies_);
    } else if constexpr (kColour == kGreen) {
      place<kOrange>(next, next.open);
    } else if (copies_ > 0) {
      choose<kColours[kColour + 1]>(next, 0, next.open);
    }
  }

  Rules rules_;
  bool skips_symmetric_;
  Visit visit_;
  std::array<std::vector<Card>, kColours.size()> cards_ending_in_;
  /// At [colour][digits]: the largest allowance among the mixes whose code starts with those
  /// digits, of which the last is that colour's.
  std::array<Allowances, kColours.size()> allowances_{};
  Places shape_ = 0;
  Board board_;
  int copies_ = 1;
};

std::uint64_t count_boards(const Deal& deal, Rules rules, const Allowances& allowances) {
  std::uint64_t boards = 0;
  BoardWalk(deal, rules, true, [&](const Board&, int copies) {
    boards += copies;
  }).walk(allowances);
  return boards;
}

}  // namespace

std::uint64_t count_best_boards(const Deal& deal, Score best, Rules rules) {
  return count_boards(deal, rules, allowances_for(best, deal, rules));
}

std::uint64_t count_perfect_boards(const Deal& deal, Rules rules) {
  const Bounds bounds(deal, rules);
  Allowances allowances;
  for (int code = 0; code < Mix::kCodes; ++code) {
    const Mix mix = Mix::from_code(code);
    allowances[code] = bounds.count_misses(mix) + bounds.placement_misses(mix) > 0 ? kUnwanted : 0;
  }
  return count_boards(deal, rules, allowances);
}

void for_each_best_board(const Deal& deal, Score best, Rules rules,
                         const std::function<void(const Board&)>& visit) {
  BoardWalk(deal, rules, false, [&](const Board& board, int) {
    visit(board);
  }).walk(allowances_for(best, deal, rules));
}

}  // namespace playout::dimension
