// A trial sets each contestant in turn against the same opponents, on the same deals. In game `g`
// the contestant has seat `g % players`.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "experiments/driver/work.hpp"
#include "experiments/sevens/trial/hand_measures.hpp"
#include "experiments/stats/scale.hpp"
#include "experiments/stats/shared_wins.hpp"
#include "sim/sevens/engine.hpp"

namespace playout {

/// Far past any real run, and low enough that no sum over the games can overflow.
inline constexpr std::uint64_t kMostGames = 1'000'000'000'000'000;

/// Studies that learn number their games from here, so that they see no deal that judges them.
inline constexpr std::uint64_t kFirstPracticeGame = std::uint64_t{1} << 62;

enum class EngineChoice { kVectorWherePossible, kScalar };

struct Trial {
  sevens::Rules rules;
  std::uint64_t seed = 1;
  std::vector<sevens::Strategy> contestants;
  /// One for each other seat, in playing order after the contestant. An empty one plays as the
  /// contestant does.
  std::vector<std::optional<sevens::Strategy>> opponents;
  EngineChoice engine = EngineChoice::kVectorWherePossible;
  /// If set, the deal of every game.
  std::optional<sevens::Hands> hands;
  /// Whether the work's records hold a GameRecord for each game and, within it, each contestant.
  bool logs_games = false;
  /// What the contestants' wins are also counted by.
  std::vector<HandMeasure> groupings;
  /// The number of the game that is item 0.
  std::uint64_t first_game = 0;

  /// As dealt, to the contestant.
  sevens::CardSet hand_in(std::uint64_t game) const;
  sevens::Lineup lineup(std::size_t contestant, int seat) const;

  /// Whether the games of `contestant` and the opponents go to the vector engine.
  bool uses_vectors(const sevens::Strategy& contestant) const;
  std::unique_ptr<sevens::Engine> make_engine(const sevens::Strategy& contestant) const;
};

/// One for each of `seats`, all of them `opponent`.
inline auto field_of(const sevens::Strategy& opponent, int seats) {
  return std::vector<std::optional<sevens::Strategy>>(seats, opponent);
}

/// How one game ended for its contestant.
struct GameRecord {
  /// The winner of a game that a fault ended.
  static constexpr std::uint8_t kNobody = 0xFF;

  std::uint8_t winner;
  std::uint8_t cards_left;
  std::uint8_t passes;
  std::uint16_t pips_left;

  /// What the objective counts against it, if that is not wins.
  unsigned cost(sevens::Rules rules) const {
    return rules.objective == sevens::Objective::kPipsLeft ? pips_left : cards_left;
  }

  std::uint64_t packed() const {
    return winner | cards_left << 8 | passes << 16 | std::uint64_t{pips_left} << 24;
  }
  static GameRecord unpack(std::uint64_t record) {
    return {static_cast<std::uint8_t>(record), static_cast<std::uint8_t>(record >> 8),
            static_cast<std::uint8_t>(record >> 16), static_cast<std::uint16_t>(record >> 24)};
  }
};

/// The outcomes must have the seat's pips.
inline GameRecord record_of(const sevens::Outcomes& outcomes, std::size_t game, int seat) {
  return {static_cast<std::uint8_t>(outcomes.winner(game)), outcomes.cards_left[seat][game],
          outcomes.passes[seat][game], outcomes.pips_left[seat][game]};
}

inline GameRecord record_of(const sevens::Game& game, int seat) {
  return {static_cast<std::uint8_t>(game.seat()), static_cast<std::uint8_t>(game.hand(seat).size()),
          static_cast<std::uint8_t>(game.passes(seat)),
          static_cast<std::uint16_t>(pips_of(game.hand(seat)))};
}

inline bool compares_means(sevens::Rules rules) {
  return rules.objective != sevens::Objective::kWins;
}

/// Cuts the games from `begin` to `end` into batches whose numbers are equal modulo `period`, and
/// so whose seats have the same strategies.
std::vector<sevens::Games> batches_of(std::uint64_t begin, std::uint64_t end, std::uint64_t period);

/// The games that a chunk should hold a multiple of, so that those batches fill their vectors.
std::uint64_t grain_of(const Trial& trial, std::uint64_t period);

/// An item is one deal, played by every contestant. `trial` must outlive the work.
Work trial_work(const Trial& trial, std::uint64_t games);

/// Where a trial keeps each of its counts in a Tally.
struct TrialLayout {
  explicit TrialLayout(const Trial& trial);

  std::size_t contestants;
  std::size_t groups = 0;
  bool has_means;

  static constexpr std::size_t kEach = sevens::kMostPlayers + 2;
  static std::size_t wins(std::size_t contestant, int seat) {
    return contestant * kEach + 2 + seat;
  }
  static std::size_t cards_left(std::size_t contestant) { return contestant * kEach; }
  static std::size_t passes(std::size_t contestant) { return contestant * kEach + 1; }
  SharedWins shared_wins() const { return {contestants * kEach, contestants, false}; }

  /// The groups of hands are numbered through all the groupings, by value. Each has a count of its
  /// games, and then of each contestant's wins.
  std::size_t group_games(std::size_t group) const {
    return shared_wins().end() + group * (contestants + 1);
  }
  std::size_t group_wins(std::size_t group, std::size_t contestant) const {
    return group_games(group) + 1 + contestant;
  }

  /// If means are compared: the sum and then the sum of squares, for each seat and then each group.
  std::size_t sums(std::size_t contestant, std::size_t part) const {
    return group_games(groups) + 2 * (part * contestants + contestant);
  }
  SharedWins products() const {
    return {sums(0, sevens::kMostPlayers + groups), contestants, false};
  }

  /// The first release had none of these, so they have their own count of games.
  std::size_t games_with_pips() const { return has_means ? products().end() : group_games(groups); }
  std::size_t pips_left(std::size_t contestant) const {
    return games_with_pips() + 1 + 2 * contestant;
  }
  std::size_t times_out(std::size_t contestant) const { return pips_left(contestant) + 1; }
  std::size_t end() const { return pips_left(contestants); }
};

/// Reads a trial's tally. It refers to the milestone, and does not copy it.
class TrialScore {
 public:
  TrialScore(const Trial& trial, const Milestone& milestone)
      : players_(trial.rules.players), layout_(trial), milestone_(milestone) {}

  std::size_t contestants() const { return layout_.contestants; }
  std::uint64_t games() const { return milestone_.items; }
  std::uint64_t games_in(int seat) const { return (games() + players_ - 1 - seat) / players_; }
  std::uint64_t wins(std::size_t contestant) const;
  std::uint64_t wins_in(std::size_t contestant, int seat) const {
    return count(TrialLayout::wins(contestant, seat));
  }
  double mean_cards_left(std::size_t contestant) const {
    return mean(TrialLayout::cards_left(contestant));
  }
  double mean_passes(std::size_t contestant) const { return mean(TrialLayout::passes(contestant)); }
  /// NaN if some of the games came from a checkpoint that has no pips.
  double mean_pips_left(std::size_t contestant) const {
    return count(layout_.games_with_pips()) == games() ? mean(layout_.pips_left(contestant)) : NAN;
  }
  double out_rate(std::size_t contestant) const { return mean(layout_.times_out(contestant)); }

  Sample sample(std::size_t contestant) const;
  Sample sample_in(std::size_t contestant, int seat) const {
    return with_sums({games_in(seat), wins_in(contestant, seat)}, contestant, seat);
  }
  Sample group_sample(std::size_t contestant, std::size_t group) const {
    return with_sums(
        {count(layout_.group_games(group)), count(layout_.group_wins(group, contestant))},
        contestant, sevens::kMostPlayers + group);
  }
  PairedSample paired_sample(std::size_t first, std::size_t second) const {
    return paired(pair(first, second), sample(first), sample(second),
                  layout_.has_means ? count(layout_.products().index(first, second)) : 0);
  }
  PairedWins pair(std::size_t first, std::size_t second) const {
    return layout_.shared_wins().pair(milestone_.tally.counts, *this, first, second);
  }

 private:
  Sample with_sums(Sample sample, std::size_t contestant, std::size_t part) const;
  std::uint64_t count(std::size_t index) const { return milestone_.tally.counts[index]; }
  double mean(std::size_t index) const {
    return static_cast<double>(count(index)) / static_cast<double>(games());
  }

  int players_;
  TrialLayout layout_;
  const Milestone& milestone_;
};

}  // namespace playout
