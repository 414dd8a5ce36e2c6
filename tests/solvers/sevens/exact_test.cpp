#include "solvers/sevens/exact.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "base/text.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "tests/catch.hpp"

namespace playout::sevens {
namespace {

/// One seat's chance, or 1 less its mean cost, by plain recursion over the game's own moves.
class Recursion {
 public:
  Recursion(std::vector<ExactPlayer> players, int seat)
      : players_(std::move(players)), seat_(seat) {}

  double chance(Game game) {
    if (game.is_over()) return 1 - game.rules().cost_of(game.hand(seat_));
    while (game.playable().empty()) game.pass();
    const std::pair key(game.table().bits(), game.seat());
    if (known_.contains(key)) return known_[key];

    const auto [ranking, is_clairvoyant] = players_[game.seat()];
    CardSet cards = game.playable();
    if (ranking != nullptr) cards = ranking->best(cards, game.hand(game.seat()));
    double value = is_clairvoyant ? -1000 : 0;
    for (const Card card : cards) {
      Game next = game;
      next.play(card);
      value = is_clairvoyant ? std::max(value, chance(next)) : value + chance(next) / cards.size();
    }
    return known_[key] = value;
  }

 private:
  std::vector<ExactPlayer> players_;
  int seat_;
  std::map<std::pair<std::uint64_t, int>, double> known_;
};

TEST_CASE("the reference deals have their probabilities and lines of play", "[slow]") {
  ExactSolver solver;
  std::ifstream file("tests/data/sevens-exact.csv");
  std::string line;
  std::getline(file, line);
  int rows = 0;
  std::vector<Chance> by_hand;
  for (; std::getline(file, line); ++rows) {
    const std::vector<std::string> cells = split(line, ",");
    const int hand = std::stoi(cells[2]) - 1;
    if (hand == 0) {
      std::vector<CardSet> typed = parse_deal(cells[1]);
      Rules rules{.players = static_cast<int>(typed.size())};
      if (cells[0] != "any") rules.opening = static_cast<Opening>(parse_card(cells[0]).suit());
      int first = 0;
      while (!typed[first].contains(rules.starting_card())) ++first;
      Hands hands;
      std::ranges::rotate_copy(typed, typed.begin() + first, &hands[0]);
      by_hand = solver.solve(rules, hands, std::vector<ExactPlayer>(rules.players));
      std::ranges::rotate(by_hand, by_hand.end() - first);
    }
    CHECK(by_hand[hand].probability == Approx(std::stod(cells[3])).epsilon(0).margin(1e-12));
    CHECK(to_string(by_hand[hand].lines) == cells[4]);
  }
  CHECK(rows == 23);
}

TEST_CASE("with nothing left to chance, the one line is the game that the engine plays") {
  ExactSolver solver;
  for (int players = kFewestPlayers; players <= kMostPlayers; ++players) {
    const Rules rules{players, static_cast<Opening>(players % 5), 0, players % 2 == 0};
    const Strategy strategy = lanes(rules);
    const int winner = ScalarEngine(rules, 1).play_one(Lineup(players, &strategy), 0).seat();
    const std::vector<Chance> chances =
        solver.solve(rules, deal(rules, game_key(1, 0)),
                     std::vector<ExactPlayer>(players, {strategy.ranking()}));
    for (int seat = 0; seat < players; ++seat) {
      CHECK(chances[seat].probability == (seat == winner ? 1 : 0));
      CHECK(to_string(chances[seat].lines) == (seat == winner ? "1" : "0"));
    }
  }
}

TEST_CASE("clairvoyant gets the best chance that a plain recursion finds") {
  ExactSolver solver;
  int gains = 0;
  for (int game = 0; game < 6; ++game) {
    const Rules rules{.players = 5, .ace_high = game % 2 == 0};
    const Strategy strategy = lanes(rules);
    const Hands hands = deal(rules, game_key(3, game));
    const int seat = game % rules.players;
    std::vector<ExactPlayer> players(rules.players, {strategy.ranking()});
    players[(seat + 2) % rules.players] = {};
    const double blind = solver.solve(rules, hands, players)[seat].probability;
    players[seat] = {.is_clairvoyant = true};
    const double seeing = solver.solve(rules, hands, players)[seat].probability;
    CHECK(seeing == Approx(Recursion(players, seat).chance({rules, hands})).margin(1e-10));
    gains += seeing > blind + 0.01 ? 1 : 0;
  }
  CHECK(gains > 0);
}

TEST_CASE("the mean cards or pips left are those that a plain recursion finds") {
  ExactSolver solver;
  for (int game = 0; game < 4; ++game) {
    const Rules rules{.players = 5,
                      .opening = game < 2 ? Opening::kLaid : Opening::kHearts,
                      .objective = game % 2 == 0 ? Objective::kCardsLeft : Objective::kPipsLeft};
    const Strategy strategy = lanes(rules);
    const Hands hands = deal(rules, game_key(3, game));
    std::vector<ExactPlayer> players(rules.players, {strategy.ranking()});
    players[4] = {};
    players[game] = {.is_clairvoyant = true};
    solver.solve(rules, hands, players);
    CHECK(solver.mean_costs()[game] ==
          Approx(1 - Recursion(players, game).chance({rules, hands})).margin(1e-9));
  }
}

TEST_CASE("a solver that has been used, or copied, answers as a new one does") {
  ExactSolver used;
  for (const int players : {5, 8, 3, 6}) {
    const Rules rules{.players = players};
    const Strategy strategy = lanes(rules);
    const Hands hands = deal(rules, game_key(4, players));
    std::vector<ExactPlayer> seats(players, {strategy.ranking()});
    seats[1] = {};
    const std::vector<Chance> expected = ExactSolver().solve(rules, hands, seats);
    CHECK(ExactSolver(used).solve(rules, hands, seats) == expected);
    CHECK(used.solve(rules, hands, seats) == expected);
  }
}

TEST_CASE("clairvoyant players leave one line between them") {
  ExactSolver solver;
  const Rules rules{.players = 8, .opening = Opening::kHearts};
  LineCount lines = 0;
  for (const Chance chance : solver.solve(rules, deal(rules, game_key(1, 0)),
                                          std::vector<ExactPlayer>(8, {.is_clairvoyant = true}))) {
    CHECK(chance.probability == static_cast<double>(chance.lines));
    lines += chance.lines;
  }
  CHECK(to_string(lines) == "1");
}

}  // namespace
}  // namespace playout::sevens
