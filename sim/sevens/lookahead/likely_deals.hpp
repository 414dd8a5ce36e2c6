// Deals of the hidden cards that fit how the others have played, under any rules and for any
// rankings that they are thought to follow.
//
// A ranking's choice depends on cards that have never been open, so there is no short list of cases
// as in HiddenHands. Instead a Metropolis chain starts from a shuffle, and swaps pairs of cards.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/sevens/ranking.hpp"
#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// How each opponent is thought to play, in playing order after the player. Null stands for the
/// uniform choice.
using OpponentModel = std::array<const Ranking*, kMostPlayers - 1>;

inline bool has_ranking(const OpponentModel& model) { return model != OpponentModel(); }

/// The assumed chance that an opponent who could play passes. No model passes by choice, but such a
/// pass must not make the game look impossible.
inline constexpr double kFreePassChance = 0.02;

struct LikelyDeal {
  /// In playing order after the player.
  std::array<CardSet, kMostPlayers - 1> hands;
  /// A bit for each opponent who plays uniformly in this deal, and not by its model.
  unsigned uniform_players = 0;
};

class LikelyDeals {
 public:
  LikelyDeals(const View& view, const OpponentModel& model);

  /// `swaps` are tried between one deal and the next: the more, the less alike the deals are.
  /// `burn_in` more are tried before the first.
  void draw(std::uint64_t key, int swaps, std::span<LikelyDeal> deals, int burn_in = 0) const;

  /// Whether a short search finds a deal in which every move was legal.
  bool seems_possible() const;

 private:
  struct Turn {
    Move move;
    /// The open cards that the seat may have held.
    CardSet open;
  };

  struct Opponent {
    const Ranking* ranking;
    /// The cards that it has put on the table.
    CardSet shown;
    /// The hidden cards that it is known to hold, and how many others it holds.
    CardSet known;
    int unknown;
    std::vector<Turn> turns;
  };

  /// The chance of a seat's turns if it follows its model, and if it chooses uniformly.
  struct Fit {
    double by_model = 0;
    double by_chance = 0;
    bool is_legal = true;

    double total() const { return by_model + by_chance; }
  };

  class Chain;

  Fit fit_of(const Opponent& opponent, CardSet hand) const;

  int passes_by_choice_;
  CardSet shuffled_;
  std::vector<Opponent> opponents_;
};

}  // namespace playout::sevens
