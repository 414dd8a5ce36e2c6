// Lottery, a game whose scores are hard to make intervals for. The table draws one prize, which is
// every seat's score. The strategy `keep:redraw=P` draws again with the chance P, and keeps the
// better prize. A prize from 0 to 1 is also the share of the win.
#pragma once

#include <cmath>
#include <map>

#include "tests/compare/reroll.hpp"

namespace playout::lottery {

struct Prize {
  double chance;
  double score;
};
using Prizes = std::vector<Prize>;

/// Each list's first prize also takes the chance that the others leave.
inline const std::map<std::string, Prizes> prize_lists = {
    {"even", {{0, -2.5}, {0.25, -0.5}, {0.25, 0.5}, {0.25, 2.5}}},
    {"jackpot", {{0, -1}, {0.005, 199}}},
    {"ruin", {{0, 1}, {0.5, 2}, {0.005, -300}}},
    {"doubling", {{0, 1}, {0.2, 4}, {0.05, 16}, {0.01, 64}, {0.002, 256}, {0.0004, 1024}}},
    {"shared", {{0, 0}, {0.2, 0.25}, {0.2, 0.5}, {0.2, 1}}},
    {"rarely shared", {{0, 0}, {0.002, 0.5}, {0.001, 1}}}};

inline const Parameter redraw{"redraw", Parameter::Type::kNumber, "0"};

/// `bits` are uniform.
inline double draw(const Prizes& prizes, std::uint64_t bits) {
  double left = static_cast<double>(bits) * 0x1p-64;
  for (const auto& [chance, score] : prizes) {
    left -= chance;
    if (left < 0) return score;
  }
  return prizes.front().score;
}

class LotteryEngine : public Engine {
 public:
  explicit LotteryEngine(const Settings& settings)
      : prizes_(prize_lists.at(settings.text("prizes"))),
        size_(settings.number("size")),
        seed_(settings.count("seed")) {}

  void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats,
            Detail /*detail*/, std::span<Outcomes> outcomes) override {
    auto next = outcomes.begin();
    for (const Lineup& lineup : lineups) {
      for (const int seat : seats) {
        std::vector<std::int64_t> shares;
        std::vector<std::int64_t> scores;
        for (std::size_t i = 0; i < games.count; ++i) {
          const std::uint64_t key = game_key(seed_, games[i]);
          double score = draw(prizes_, SplitMix64::word(key, 1));
          if (static_cast<double>(SplitMix64::word(key, 2)) * 0x1p-64 <
              std::any_cast<double>(*lineup[seat]))
            score = std::max(score, draw(prizes_, SplitMix64::word(key, 3)));
          shares.push_back(std::llround(std::clamp(score, 0.0, 1.0) * reroll::kShares));
          scores.push_back(std::llround(score * size_ * reroll::kMillionths));
        }
        (next++)->measures = {shares, scores, std::vector<Flag>(games.count)};
      }
    }
  }

 private:
  Prizes prizes_;
  double size_;
  std::uint64_t seed_;
};

/// It is scored as Reroll is.
class Lottery : public reroll::Reroll {
 public:
  explicit Lottery(const Settings& settings) : Reroll(settings), engine_(settings) {}

  Description describe(const StrategyName& /*name*/) override { return {{redraw}}; }
  AnyStrategy make(const StrategyName& name) override {
    return std::get<double>(redraw.value_in(name));
  }
  std::unique_ptr<Engine> make_engine() const override {
    return std::make_unique<LotteryEngine>(engine_);
  }

 private:
  LotteryEngine engine_;
};

inline void add_to(Catalog& catalog) {
  add_comparisons(
      {.name = "lottery",
       .names = &reroll::reroll_names,
       .options = {{"players", "seats", count_type(1, 8), "1"},
                   {"objective", "what is compared", choice_type({"wins", "score"}), "score"},
                   {"prizes", "the list of prizes",
                    choice_type(list_of(prize_lists, [](const auto& list) { return list.first; })),
                    "even"},
                   {"size", "what every score is multiplied by", number_type(0, 1e4), "1"}},
       .open = [](const Settings& settings, Environment&,
                  const Results*) { return std::make_shared<Lottery>(settings); },
       .simulate = {.default_strategies = "keep"},
       .tournament = {.default_strategies = "keep"}},
      catalog);
}

}  // namespace playout::lottery
