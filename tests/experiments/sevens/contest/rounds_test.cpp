#include "experiments/sevens/contest/rounds.hpp"

#include <algorithm>

#include "sim/stream.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kNeverFails = UINT64_MAX;

/// An entry that wins by a biased coin, whose toss in each game is fixed by the seed.
struct Coin {
  double rate;
  std::uint64_t fails_at = kNeverFails;
};

Standings play_coins(const std::vector<Coin>& coins, std::uint64_t seed, FirstPlaceRule rule,
                     ContestRounds rounds) {
  rule.entries = coins.size();
  Standings standings(rule, {}, false);
  rounds.play(4, standings, [&](const std::vector<GameBlock>& blocks) {
    for (const GameBlock& block : blocks) {
      const auto [rate, fails_at] = coins[block.entry];
      BlockResult result;
      for (std::size_t i = 0; i < block.games.count; ++i) {
        const std::uint64_t toss = game_key(game_key(seed, block.entry), block.games[i]);
        const bool has_won = static_cast<double>(toss) < rate * 0x1p64;
        result.games.push_back({.cards_left = static_cast<std::uint8_t>(has_won ? 0 : 1)});
        if (block.games[i] == fails_at) result.incidents.push_back({fails_at, {}});
      }
      standings.add(block, result);
    }
  });
  return standings;
}

bool claims_falsely(const Standings& standings, const std::vector<Coin>& coins) {
  const std::vector<std::size_t> ranked = standings.ranked();
  return std::ranges::any_of(ranked, [&](std::size_t rival) {
    const double lead = coins[ranked.front()].rate - coins[rival].rate;
    const std::optional<Standing> standing = standings.standing(ranked.front(), rival);
    return (standing == Standing::kBehind && lead <= 0) ||
           (standing == Standing::kTied && std::abs(lead) >= standings.rule().tie_margin);
  });
}

}  // namespace

TEST_CASE("a contest's claims hold with retirement, and again once late entries have come",
          "[slow]") {
  const FirstPlaceRule rule{.confidence = 0.8, .tie_margin = 0.04};
  const ContestRounds rounds{.most_games = 4000, .retires = true};
  const std::vector<Coin> early = {{0.5}, {0.5}, {0.46}};
  const std::vector<Coin> all = {{0.5}, {0.5}, {0.46}, {0.5}, {0.3}};
  constexpr int kContests = 300;
  int false_early = 0;
  int false_late = 0;
  int retirements = 0;
  for (int seed = 0; seed < kContests; ++seed) {
    false_early += claims_falsely(play_coins(early, seed, rule, rounds), early) ? 1 : 0;
    const Standings late = play_coins(all, seed, rule, rounds);
    false_late += claims_falsely(late, all) ? 1 : 0;
    retirements += late.record(4).retired_behind ? 1 : 0;
  }
  CHECK(false_early <= kContests / 5);
  CHECK(false_late <= kContests / 5);
  CHECK(retirements == kContests);
}

TEST_CASE("those that retired behind an entry come back when it fails") {
  const std::vector<Coin> coins = {{0.9, 700}, {0.5}, {0.2}};
  const Standings retiring = play_coins(coins, 1, {}, {2000, false, true});
  const Standings plain = play_coins(coins, 1, {}, {2000, false, false});
  CHECK(retiring.ranked() == std::vector<std::size_t>{1, 2});
  CHECK(retiring.record(1).games == 2000);
  CHECK(retiring.score(1).sole_wins == plain.score(1).sole_wins);
  CHECK(retiring.record(2).retired_behind == 1);
}

TEST_CASE("a contest's ranges end at every milestone, and are bounded") {
  std::uint64_t game = 1000;
  for (std::uint64_t milestone = game; milestone < 2'000'000'000;
       milestone = next_milestone(milestone)) {
    while (game < milestone && end_of_range(game) - game <= 5'000'000) game = end_of_range(game);
    REQUIRE(game == milestone);
  }
}

}  // namespace playout
