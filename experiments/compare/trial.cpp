#include "experiments/compare/trial.hpp"

#include <algorithm>

namespace playout {
namespace {

/// The most games in a chunk, counting every contestant's. It limits the memory taken by games that
/// are waiting to be logged.
std::uint64_t most_games_in_chunk(const Trial& trial) {
  if (trial.logs_moves) return 1 << 8;
  return trial.logs_games ? 1 << 16 : UINT64_MAX;
}

Engine::Detail detail_for(const Trial& trial) {
  if (trial.logs_moves) return Engine::Detail::kMoves;
  return trial.logs_games ? Engine::Detail::kRecords : Engine::Detail::kAllMeasures;
}

class TrialWorker {
 public:
  explicit TrialWorker(const Trial& trial)
      : trial_(trial),
        scoring_(trial.game->scoring()),
        scored_(scoring_.scored_measures()),
        engine_(trial.game->make_engine()),
        lineups_(trial.game->seats()),
        outcomes_(trial.contestants.size()) {
    for (int seat = 0; seat < trial.game->seats(); ++seat) {
      for (std::size_t i = 0; i < outcomes_.size(); ++i)
        lineups_[seat].push_back(trial.lineup(i, seat));
    }
  }

  void operator()(Chunk& chunk) {
    const Engine::Detail detail = detail_for(trial_);
    const bool has_records = detail >= Engine::Detail::kRecords;
    if (has_records) chunk.records.resize(chunk.size() * outcomes_.size());
    if (trial_.logs_moves) moves_.resize(chunk.records.size());
    const std::uint64_t first = trial_.first_game + chunk.begin;
    for (const Games games : batches_of(first, first + chunk.size(), lineups_.size())) {
      const auto seat = static_cast<int>(games.first % games.stride);
      engine_->play(lineups_[seat], games, {&seat, 1}, detail, outcomes_);
      add_measures(games, seat, chunk.tally);
      add_pairs(chunk.tally);
      for (const Grouping& grouping : trial_.groupings)
        add_groups(grouping, games, seat, chunk.tally);
      for (std::size_t i = 0; has_records && i < outcomes_.size(); ++i) {
        for (std::size_t game = 0; game < games.count; ++game) {
          const std::size_t place = (games[game] - first) * outcomes_.size() + i;
          chunk.records[place] = outcomes_[i].records[game];
          if (trial_.logs_moves) moves_[place].swap(outcomes_[i].moves[game]);
        }
      }
    }
    if (trial_.logs_moves) chunk.records = with_moves(chunk.records);
  }

 private:
  /// Inserts the moves among the records, as `Trial::logs_moves` describes.
  std::vector<std::uint64_t> with_moves(std::span<const std::uint64_t> records) const {
    std::vector<std::uint64_t> all;
    for (std::size_t first = 0; first < records.size(); first += outcomes_.size()) {
      std::ranges::copy(records.subspan(first, outcomes_.size()), std::back_inserter(all));
      for (const auto& moves : std::span(moves_).subspan(first, outcomes_.size())) {
        all.push_back(moves.size());
        append_all(all, moves);
      }
    }
    return all;
  }

  void add_measures(Games games, int seat, Tally& tally) const {
    for (const std::size_t measure : scored_) {
      const TallyPart part(scoring_.measures[measure], by_seat(trial_.game->seats()));
      for (std::size_t i = 0; i < outcomes_.size(); ++i)
        part.add(tally, i, seat, sums_of(outcomes_[i].measures[measure]));
    }
    // The other measures are shown only as means, so their squares aren't needed.
    for (std::size_t measure = 1; measure < scoring_.measures.size(); ++measure) {
      if (scoring_.measures[measure].is_by_seat || scoring_.measures[measure].column.name.empty())
        continue;
      const TallyPart part(scoring_.measures[measure]);
      for (std::size_t i = 0; i < outcomes_.size(); ++i)
        part.add(tally, i, 0, {games.count, sum_of(outcomes_[i].measures[measure])});
    }
  }

  void add_pairs(Tally& tally) const {
    const auto objective = [&](std::size_t i) -> const Values& {
      return outcomes_[i].measures[scoring_.objective];
    };
    for (std::size_t i = 0; i < outcomes_.size(); ++i) {
      for (std::size_t other = 0; other < i; ++other)
        add_squared_gaps(tally, i, other, sum_of_squared_gaps(objective(i), objective(other)));
    }
  }

  void add_groups(const Grouping& grouping, Games games, int seat, Tally& tally) const {
    const std::vector<std::size_t> groups = engine_->groups(grouping, games, seat);
    for (const std::size_t measure : scored_) {
      const TallyPart part(scoring_.measures[measure], grouping);
      for (std::size_t i = 0; i < outcomes_.size(); ++i) {
        std::vector<Sums> sums(grouping.groups);
        const auto add = [&](const auto& values) {
          for (std::size_t game = 0; game < games.count; ++game)
            sums[groups[game]].add(values[game]);
        };
        std::visit(add, outcomes_[i].measures[measure]);
        for (std::size_t group = 0; group < sums.size(); ++group) {
          if (sums[group].games > 0) part.add(tally, i, group, sums[group]);
        }
      }
    }
  }

  const Trial& trial_;
  Scoring scoring_;
  std::vector<std::size_t> scored_;
  std::shared_ptr<Engine> engine_;
  /// By the contestant's seat, and then by contestant.
  std::vector<std::vector<Lineup>> lineups_;
  std::vector<Outcomes> outcomes_;
  /// In the order of the chunk's records.
  std::vector<std::vector<std::uint64_t>> moves_;
};

}  // namespace

Lineup Trial::lineup(std::size_t contestant, int seat) const {
  const int seats = game->seats();
  Lineup lineup(seats, &contestants[contestant]);
  for (int step = 1; step < seats; ++step) {
    if (opponents[step - 1].has_value()) lineup[(seat + step) % seats] = &opponents[step - 1];
  }
  return lineup;
}

std::uint64_t Trial::grain(std::uint64_t period) const {
  std::uint64_t largest = 1;
  for (const auto* const strategies : {&contestants, &opponents}) {
    for (const AnyStrategy& strategy : *strategies) {
      if (!strategy.has_value()) continue;
      // A strategy that plays one game at a time is slow, so small chunks must be allowed.
      if (game->batch_size(strategy) == 1) return 1;
      largest = std::max(largest, game->batch_size(strategy));
    }
  }
  return largest * period;
}

std::vector<Games> batches_of(std::uint64_t begin, std::uint64_t end, std::uint64_t period) {
  std::vector<Games> batches;
  for (; begin < end; begin += kLargestBatch * period) {
    const std::uint64_t stop = std::min(end, begin + kLargestBatch * period);
    for (std::uint64_t first = begin; first < std::min(stop, begin + period); ++first) {
      batches.push_back({first, (stop - first + period - 1) / period, period});
    }
  }
  return batches;
}

Work trial_work(const Trial& trial, std::uint64_t games) {
  return {.items = games,
          .unit = "games",
          .units_per_item = static_cast<double>(trial.contestants.size()),
          .grain = trial.grain(trial.game->seats()),
          .largest_chunk = most_games_in_chunk(trial) / trial.contestants.size(),
          .make_worker = [&trial] { return TrialWorker(trial); }};
}

Work Game::work_for(const Trial& trial, std::uint64_t games) const {
  return trial_work(trial, games);
}

}  // namespace playout
