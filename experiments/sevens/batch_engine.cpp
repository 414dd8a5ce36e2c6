// Plays each line-up on the fastest of Sevens' engines that supports it.
#include <algorithm>
#include <array>

#include "experiments/sevens/game.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using sevens::CardSet;
using sevens::VectorEngine;

/// The most line-ups that share the work of dealing. All their outcomes are in memory at once.
constexpr std::size_t kMostSharing = 32;

struct HandGrouping {
  const char* name;
  /// The highest value that any hand can have.
  std::size_t most;
  int (*group_of)(CardSet hand, sevens::Rules rules);
};

/// `ends` counts the cards at the ends of lanes. The largest total of pips is for the higher half
/// of a deck with high aces.
constexpr std::array<HandGrouping, 3> kHandGroupings = {{
    {"sevens", 4, [](CardSet hand, sevens::Rules) { return (hand & sevens::all_sevens()).size(); }},
    {"ends", 8,
     [](CardSet hand, sevens::Rules rules) {
       return (hand - (rules.deck().one_higher() & rules.deck().one_lower())).size();
     }},
    {"pips", 292, [](CardSet hand, sevens::Rules) { return pips_of(hand); }},
}};

void flag_equal(const std::vector<std::uint8_t>& bytes, std::uint8_t wanted, Values& values) {
  auto& flags = std::get<std::vector<Flag>>(values);
  flags.resize(bytes.size());
  std::ranges::transform(bytes, flags.begin(), [=](std::uint8_t byte) { return byte == wanted; });
}

class BatchEngine : public Engine {
 public:
  explicit BatchEngine(const SevensGame& game) : game_(game), rules_(game.rules()) {}

  void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats, Detail detail,
            std::span<Outcomes> outcomes) override {
    const bool needs_pips =
        detail > Detail::kScoredMeasures || rules_.objective == sevens::Objective::kPipsLeft;
    unsigned seats_with_pips = 0;
    for (const int seat : seats) seats_with_pips |= needs_pips ? 1U << seat : 0;
    for (sevens::Outcomes& played : played_) played.seats_with_pips = seats_with_pips;
    played_.front().keeps_moves = detail == Detail::kMoves;
    const auto report = [&](std::size_t lineup, sevens::Outcomes& played) {
      convert(played, seats, detail, outcomes.subspan(lineup * seats.size()));
    };

    // Line-ups that can share their deals are collected here, and then played together.
    std::vector<sevens::Lineup> sharing;
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; number < lineups.size(); ++number) {
      sevens::Lineup lineup = sevens_lineup(lineups[number]);
      const bool uses_vectors = detail != Detail::kMoves && game_.uses_vectors(lineup);
      if (uses_vectors && !played_.front().counts_turns && VectorEngine::can_share_deals(lineup)) {
        sharing.push_back(std::move(lineup));
        numbers.push_back(number);
      } else {
        std::unique_ptr<sevens::Engine>& engine = engines_[{number, uses_vectors}];
        if (!engine) engine = uses_vectors ? game_.engine_for(lineup) : game_.scalar_engine();
        engine->play(lineup, games, played_.front());
        report(number, played_.front());
      }
      if (sharing.empty() || (sharing.size() < kMostSharing && number + 1 < lineups.size()))
        continue;
      VectorEngine(rules_, game_.seed())
          .play_each(sharing, games, std::span(played_).first(sharing.size()));
      for (std::size_t i = 0; i < sharing.size(); ++i) report(numbers[i], played_[i]);
      sharing.clear();
      numbers.clear();
    }
  }

  void profile(const Lineup& lineup, Games games, BatchProfile& profile) override {
    constexpr std::array kSeats = {0, 1, 2, 3, 4, 5, 6, 7};
    sevens::Outcomes& played = played_.front();
    played.counts_turns = true;
    profile.seats.resize(rules_.players);
    play({&lineup, 1}, games, std::span(kSeats).first(rules_.players), Detail::kScoredMeasures,
         profile.seats);
    played.counts_turns = false;
    profile.games.resize(games.count);
    for (std::size_t i = 0; i < games.count; ++i) {
      const std::uint64_t turns = played.turns[i];
      profile.games[i] = {turns, played.choices[i], turns - played.decisions[i]};
    }
  }

  std::vector<std::size_t> groups(const Grouping& grouping, Games games, int seat) override {
    const auto group_of =
        std::ranges::find(kHandGroupings, grouping.name, &HandGrouping::name)->group_of;
    return list_of(game_.hands_of(seat, games),
                   [&](CardSet hand) -> std::size_t { return group_of(hand, rules_); });
  }

 private:
  void convert(sevens::Outcomes& played, std::span<const int> seats, Detail detail,
               std::span<Outcomes> outcomes) const {
    // The records come first, because finding the winner needs every seat's `cards_left`, which the
    // next loop swaps away.
    for (std::size_t i = 0; detail >= Detail::kRecords && i < seats.size(); ++i) {
      outcomes[i].records.resize(played.passes[seats[i]].size());
      for (std::size_t game = 0; game < outcomes[i].records.size(); ++game)
        outcomes[i].records[game] = record_of(played, game, seats[i]).packed();
      outcomes[i].moves.resize(played.moves.size());
      for (std::size_t game = 0; game < played.moves.size(); ++game)
        PackedMoves::pack(played.moves[game], outcomes[i].moves[game]);
    }
    for (std::size_t i = 0; i < seats.size(); ++i) {
      const int seat = seats[i];
      std::vector<Values>& measures = outcomes[i].measures;
      measures.resize(kOut + 1);
      flag_equal(played.cards_left[seat], 0, measures[kWin]);
      if (rules_.has_pass_limit())
        flag_equal(played.passes[seat], rules_.pass_limit + 1, measures[kOut]);
      // Swapping the buffers copies no value and allocates no memory.
      vector_in<std::uint8_t>(measures[kCardsLeft]).swap(played.cards_left[seat]);
      vector_in<std::uint8_t>(measures[kPasses]).swap(played.passes[seat]);
      vector_in<std::uint16_t>(measures[kPipsLeft]).swap(played.pips_left[seat]);
    }
  }

  const SevensGame& game_;
  sevens::Rules rules_;
  /// The key is the line-up's index, and whether the engine is a vector engine. Each line-up has
  /// its own engine, because a scalar engine keeps its players between batches.
  std::map<std::pair<std::size_t, bool>, std::unique_ptr<sevens::Engine>> engines_;
  std::array<sevens::Outcomes, kMostSharing> played_;
};

}  // namespace

std::vector<Grouping> hand_groupings() {
  return list_of(kHandGroupings, [](const HandGrouping& grouping) {
    return Grouping{grouping.name, grouping.most + 1};
  });
}

std::unique_ptr<Engine> batch_engine(const SevensGame& game) {
  return std::make_unique<BatchEngine>(game);
}

}  // namespace playout
