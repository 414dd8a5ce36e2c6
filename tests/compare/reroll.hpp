// Reroll, a small game that shares nothing with Sevens. Each seat rolls a die, and may roll it once
// more instead. The highest face wins, and equal faces share the win. The score is the face
// less 3.5.
#pragma once

#include <algorithm>

#include "experiments/compare/game.hpp"
#include "sim/stream.hpp"

namespace playout::reroll {

/// The one strategy, `keep:from=N`, rolls again if its face is below N.
inline const Parameter keep_from{"from", Parameter::Type::kWhole, "1"};

inline constexpr std::int64_t kShares = 840;
inline constexpr std::int64_t kMillionths = 1'000'000;

class RerollEngine : public Engine {
 public:
  explicit RerollEngine(std::uint64_t seed) : seed_(seed) {}

  void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats,
            Detail /*detail*/, std::span<Outcomes> outcomes) override {
    auto next = outcomes.begin();
    for (const Lineup& lineup : lineups) {
      for (const int seat : seats) {
        std::vector<std::int64_t> shares;
        std::vector<std::int64_t> scores;
        std::vector<Flag> sole_wins;
        for (std::size_t i = 0; i < games.count; ++i) {
          const std::vector<int> faces = faces_in(games[i], lineup);
          const int best = std::ranges::max(faces);
          shares.push_back(faces[seat] == best ? kShares / std::ranges::count(faces, best) : 0);
          scores.push_back(faces[seat] * kMillionths - 7 * kMillionths / 2);
          sole_wins.push_back(shares.back() == kShares ? 1 : 0);
        }
        (next++)->measures = {shares, scores, sole_wins};
      }
    }
  }

 private:
  std::vector<int> faces_in(std::uint64_t game, const Lineup& lineup) const {
    std::vector<int> faces;
    for (const AnyStrategy* const strategy : lineup) {
      Stream<6> die(game_key(seed_, game), static_cast<int>(faces.size()));
      const int face = die.below(6) + 1;
      faces.push_back(face >= std::any_cast<std::int64_t>(*strategy) ? face : die.below(6) + 1);
    }
    return faces;
  }

  std::uint64_t seed_;
};

class RerollNames : public NameReader {
  bool is_built_in(const std::string& word) const override {
    return word == "keep" || word == "random";
  }
  StrategyName built_in(std::string_view word) const override {
    if (!is_built_in(std::string(word))) throw InputError("unknown strategy " + quote(word));
    return {std::make_shared<Source>(), std::string(word)};
  }
};

inline const RerollNames reroll_names;

/// `random` is `keep` by another name, since the faces of both are uniform.
class Reroll : public Game {
 public:
  explicit Reroll(const Settings& settings)
      : seats_(settings.integer("players")),
        seed_(settings.count("seed")),
        plays_for_score_(settings.text("objective") == "score") {}

  int seats() const override { return seats_; }
  const NameReader& names() const override { return reroll_names; }

  Scoring scoring() const override {
    return {.measures = {{.name = "win", .unit = kShares},
                         {"score", "mean_score", kMillionths},
                         {"sole_win", "sole_win_rate"}},
            .objective = plays_for_score_ ? 1U : 0U,
            .sole_win = 2,
            .verb = plays_for_score_ ? "scores" : "wins"};
  }

  Description describe(const StrategyName& /*name*/) override { return {{keep_from}}; }
  AnyStrategy make(const StrategyName& name) override {
    given_values(name, {keep_from});
    return std::get<std::int64_t>(keep_from.value_in(name));
  }
  std::unique_ptr<Engine> make_engine() const override {
    return std::make_unique<RerollEngine>(seed_);
  }

 private:
  int seats_;
  std::uint64_t seed_;
  bool plays_for_score_;
};

inline Catalog catalog() {
  Catalog catalog;
  add_comparisons(
      {.name = "reroll",
       .names = &reroll_names,
       .options = {{"players", "seats", count_type(1, 8), "3"},
                   {"objective", "what is compared", choice_type({"wins", "score"}), "wins"}},
       .open = [](const Settings& settings, Environment&,
                  const Results*) { return std::make_shared<Reroll>(settings); },
       .simulate = {.default_strategies = "keep"},
       .tournament = {.default_strategies = "keep"}},
      catalog);
  return catalog;
}

}  // namespace playout::reroll
