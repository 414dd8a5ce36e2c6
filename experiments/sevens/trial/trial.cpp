#include "experiments/sevens/trial/trial.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "base/lists.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using sevens::Games;
using sevens::Outcomes;
using sevens::VectorEngine;
using Bytes = std::vector<std::uint8_t>;
using Costs = std::vector<std::uint16_t>;

/// Games handed to an engine at once: few enough that their outcomes stay in the cache.
constexpr std::size_t kGamesAtOnce = 2048;
/// Contestants that play one dealing. Their outcomes are held together.
constexpr std::size_t kMostSharing = 32;
/// The games that the vector engine plays side by side, in two of the widest vectors.
constexpr std::uint64_t kSideBySide = 128;
/// In one chunk. It bounds the memory of the games that wait to be logged.
constexpr std::uint64_t kMostRecords = 1 << 16;

std::uint32_t sum(const auto& values) { return std::accumulate(values.begin(), values.end(), 0U); }

std::uint32_t sum_of_products(const Costs& first, const Costs& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0U);
}

/// The games in which neither had a card left.
std::uint32_t count_shared_wins(const Bytes& first_left, const Bytes& second_left) {
  std::uint16_t wins = 0;
  for (std::size_t i = 0; i < first_left.size(); ++i) {
    wins += (first_left[i] | second_left[i]) == 0 ? 1 : 0;
  }
  return wins;
}

class TrialWorker {
 public:
  /// Each contestant has an engine, and so opponents, of its own: none meets a deal twice.
  explicit TrialWorker(const Trial& trial)
      : trial_(trial),
        layout_(trial),
        cards_left_(trial.contestants.size()),
        costs_(layout_.contestants) {
    for (const sevens::Strategy& contestant : trial.contestants) {
      const std::size_t number = engines_.size();
      engines_.push_back(trial.make_engine(contestant));
      const bool shares =
          trial.uses_vectors(contestant) && VectorEngine::can_share_deals(trial.lineup(number, 0));
      (shares ? sharing_ : alone_).push_back(number);
    }
  }

  void operator()(Chunk& chunk) {
    if (trial_.logs_games) chunk.records.resize(chunk.size() * engines_.size());
    for (const Games games : batches_of(trial_.first_game + chunk.begin,
                                        trial_.first_game + chunk.end, trial_.rules.players)) {
      play(games, chunk);
    }
  }

 private:
  void log(Games games, int seat, std::size_t contestant, const Outcomes& outcomes,
           Chunk& chunk) const {
    for (std::size_t i = 0; i < games.count; ++i) {
      const std::uint64_t item = games[i] - trial_.first_game;
      chunk.records[(item - chunk.begin) * engines_.size() + contestant] =
          record_of(outcomes, i, seat).packed();
    }
  }

  void play(Games games, Chunk& chunk) {
    std::vector<std::uint64_t>& counts = chunk.tally.counts;
    const auto seat = static_cast<int>(games.first % games.stride);
    counts[layout_.games_with_pips()] += games.count;
    for (std::size_t first = 0; first < sharing_.size(); first += kMostSharing) {
      const auto group =
          std::span(sharing_).subspan(first, std::min(kMostSharing, sharing_.size() - first));
      const std::vector<sevens::Lineup> lineups =
          list_of(group, [&](std::size_t contestant) { return trial_.lineup(contestant, seat); });
      const std::span<Outcomes> outcomes = outcomes_for(group.size(), seat);
      VectorEngine(trial_.rules, trial_.seed).play_each(lineups, games, outcomes);
      for (std::size_t i = 0; i < group.size(); ++i)
        count(games, seat, group[i], outcomes[i], chunk);
    }
    for (const std::size_t contestant : alone_) {
      Outcomes& outcomes = outcomes_for(1, seat).front();
      engines_[contestant]->play(trial_.lineup(contestant, seat), games, outcomes);
      count(games, seat, contestant, outcomes, chunk);
    }
    if (layout_.has_means) {
      layout_.products().add(counts, [&](std::size_t first, std::size_t second) {
        return sum_of_products(costs_[first], costs_[second]);
      });
    }
    layout_.shared_wins().add(counts, [&](std::size_t first, std::size_t second) {
      return count_shared_wins(cards_left_[first], cards_left_[second]);
    });
    if (!trial_.groupings.empty()) count_groups(games, seat, counts);
  }

  std::span<Outcomes> outcomes_for(std::size_t lineups, int seat) {
    const std::span<Outcomes> all = std::span(outcomes_).first(lineups);
    for (Outcomes& outcomes : all) outcomes.seats_with_pips = 1U << seat;
    return all;
  }

  void count(Games games, int seat, std::size_t contestant, const Outcomes& outcomes,
             Chunk& chunk) {
    std::vector<std::uint64_t>& counts = chunk.tally.counts;
    if (trial_.logs_games) log(games, seat, contestant, outcomes, chunk);
    const Bytes& left = cards_left_[contestant] = outcomes.cards_left[seat];
    counts[TrialLayout::wins(contestant, seat)] += count_shared_wins(left, left);
    counts[TrialLayout::cards_left(contestant)] += sum(left);
    counts[TrialLayout::passes(contestant)] += sum(outcomes.passes[seat]);
    counts[layout_.pips_left(contestant)] += sum(outcomes.pips_left[seat]);
    if (trial_.rules.has_pass_limit()) {
      counts[layout_.times_out(contestant)] +=
          std::ranges::count(outcomes.passes[seat], trial_.rules.pass_limit + 1);
    }
    if (layout_.has_means) count_costs(contestant, seat, outcomes, counts);
  }

  void count_costs(std::size_t contestant, int seat, const Outcomes& outcomes,
                   std::vector<std::uint64_t>& counts) {
    Costs& costs = costs_[contestant] = outcomes.pips_left[seat];
    if (trial_.rules.objective == sevens::Objective::kCardsLeft)
      std::ranges::copy(outcomes.cards_left[seat], costs.begin());
    counts[layout_.sums(contestant, seat)] += sum(costs);
    counts[layout_.sums(contestant, seat) + 1] += sum_of_products(costs, costs);
  }

  void count_groups(Games games, int seat, std::vector<std::uint64_t>& counts) {
    if (trial_.hands) {
      hands_.assign(games.count, (*trial_.hands)[seat]);
    } else {
      sevens::deal_hands(trial_.rules, trial_.seed, games, seat, hands_);
    }
    const TrialLayout& layout = layout_;
    std::size_t first_group = 0;
    for (const HandMeasure& measure : trial_.groupings) {
      for (std::size_t i = 0; i < games.count; ++i) {
        const std::size_t group = first_group + measure.of(hands_[i], trial_.rules);
        ++counts[layout.group_games(group)];
        for (std::size_t contestant = 0; contestant < layout.contestants; ++contestant) {
          counts[layout.group_wins(group, contestant)] += cards_left_[contestant][i] == 0 ? 1 : 0;
          if (!layout.has_means) continue;
          const std::uint64_t cost = costs_[contestant][i];
          counts[layout.sums(contestant, sevens::kMostPlayers + group)] += cost;
          counts[layout.sums(contestant, sevens::kMostPlayers + group) + 1] += cost * cost;
        }
      }
      first_group += measure.most + 1;
    }
  }

  const Trial& trial_;
  TrialLayout layout_;
  std::vector<std::shared_ptr<sevens::Engine>> engines_;
  /// The contestants whose games need dealing only once, and the others.
  std::vector<std::size_t> sharing_;
  std::vector<std::size_t> alone_;
  std::array<Outcomes, kMostSharing> outcomes_;
  std::vector<Bytes> cards_left_;
  std::vector<Costs> costs_;
  std::vector<sevens::CardSet> hands_;
};

}  // namespace

sevens::CardSet Trial::hand_in(std::uint64_t game) const {
  return (hands ? *hands
                : deal(rules, game_key(seed, game)))[static_cast<int>(game % rules.players)];
}

sevens::Lineup Trial::lineup(std::size_t contestant, int seat) const {
  sevens::Lineup lineup(rules.players, &contestants[contestant]);
  for (int step = 1; step < rules.players; ++step) {
    if (const auto& opponent = opponents[step - 1])
      lineup[(seat + step) % rules.players] = &*opponent;
  }
  return lineup;
}

bool Trial::uses_vectors(const sevens::Strategy& contestant) const {
  return engine != EngineChoice::kScalar && !hands && VectorEngine::can_play(contestant) &&
         std::ranges::all_of(opponents, [](const std::optional<sevens::Strategy>& opponent) {
           return !opponent || VectorEngine::can_play(*opponent);
         });
}

std::unique_ptr<sevens::Engine> Trial::make_engine(const sevens::Strategy& contestant) const {
  if (uses_vectors(contestant)) return std::make_unique<VectorEngine>(rules, seed);
  return std::make_unique<sevens::ScalarEngine>(rules, seed, hands);
}

std::vector<Games> batches_of(std::uint64_t begin, std::uint64_t end, std::uint64_t period) {
  std::vector<Games> batches;
  for (; begin < end; begin += kGamesAtOnce * period) {
    const std::uint64_t stop = std::min(end, begin + kGamesAtOnce * period);
    for (std::uint64_t first = begin; first < std::min(stop, begin + period); ++first) {
      batches.push_back({first, (stop - first + period - 1) / period, period});
    }
  }
  return batches;
}

std::uint64_t grain_of(const Trial& trial, std::uint64_t period) {
  std::uint64_t at_once = kSideBySide;
  const auto make_room_for = [&](const sevens::Strategy& strategy) {
    if (strategy.kind() != sevens::Strategy::Kind::kPosition) return;
    at_once = std::max<std::uint64_t>(at_once, strategy.chooser().batch);
  };
  for (const sevens::Strategy& contestant : trial.contestants) {
    if (!trial.uses_vectors(contestant)) return 1;
    make_room_for(contestant);
  }
  for (const std::optional<sevens::Strategy>& opponent : trial.opponents) {
    if (opponent) make_room_for(*opponent);
  }
  return at_once * period;
}

Work trial_work(const Trial& trial, std::uint64_t games) {
  const TrialLayout layout(trial);
  return {.items = games,
          .unit = "games",
          .units_per_item = static_cast<double>(trial.contestants.size()),
          .grain = grain_of(trial, trial.rules.players),
          .largest_chunk = trial.logs_games ? kMostRecords / trial.contestants.size() : UINT64_MAX,
          .empty = {std::vector<std::uint64_t>(layout.end())},
          .later_counts = layout.end() - layout.games_with_pips(),
          .make_worker = [&trial] { return TrialWorker(trial); }};
}

TrialLayout::TrialLayout(const Trial& trial)
    : contestants(trial.contestants.size()), has_means(compares_means(trial.rules)) {
  for (const HandMeasure& measure : trial.groupings) groups += measure.most + 1;
}

Sample TrialScore::sample(std::size_t contestant) const {
  Sample all{games(), wins(contestant)};
  for (int seat = 0; seat < players_; ++seat) all = with_sums(all, contestant, seat);
  return all;
}

Sample TrialScore::with_sums(Sample sample, std::size_t contestant, std::size_t part) const {
  if (!layout_.has_means) return sample;
  sample.sum += count(layout_.sums(contestant, part));
  sample.squares += count(layout_.sums(contestant, part) + 1);
  return sample;
}

std::uint64_t TrialScore::wins(std::size_t contestant) const {
  std::uint64_t total = 0;
  for (int seat = 0; seat < players_; ++seat) total += wins_in(contestant, seat);
  return total;
}

}  // namespace playout
