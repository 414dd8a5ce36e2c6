#include "experiments/sevens/contest/standings.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace playout {

void EntryRecord::add(const Incident& incident) {
  incidents.insert(std::ranges::upper_bound(incidents, incident.game, {}, &Incident::game),
                   incident);
}

double EntryRecord::seconds_a_move() const {
  return 1e-9 * static_cast<double>(nanoseconds) /
         static_cast<double>(std::max<std::uint64_t>(timed_moves, 1));
}

Work Standings::joint_work(std::uint64_t games, std::function<bool()> is_enough) {
  const auto add_incidents = [this](std::span<const std::uint64_t> records) {
    while (!records.empty()) {
      const std::size_t entry = records.front();
      records = records.subspan(1);
      records_[entry].add(take_incident(records));
    }
    return true;
  };
  return {.items = games,
          .unit = "games",
          .units_per_item = static_cast<double>(entries()),
          .empty = {std::vector<std::uint64_t>(joint_wins().end())},
          .consume = add_incidents,
          .is_settled =
              [this, is_enough = std::move(is_enough)](const Milestone& milestone) {
                take_joint_tally(milestone);
                return is_enough();
              },
          .is_only_recalled = true};
}

void Standings::take_joint_tally(const Milestone& milestone) {
  joint_counts_ = milestone.tally.counts;
  for (std::size_t entry = 0; entry < entries(); ++entry) {
    records_[entry].games = milestone.items;
    records_[entry].moves = joint_counts_[2 * entry];
    records_[entry].illegal_moves = joint_counts_[2 * entry + 1];
  }
}

void Standings::add(const GameBlock& block, const BlockResult& result) {
  EntryRecord& record = records_[block.entry];
  for (std::size_t i = 0; i < result.games.size(); ++i) {
    const std::uint64_t game = block.games[i];
    record.wins.set(game, result.games[i].cards_left == 0 ? 1 : 0);
    if (compares_means(rules_)) record.costs.set(game, result.games[i].cost(rules_));
    if (!logs_games_) continue;
    if (record.logged.size() <= game) record.logged.resize(game + 1);
    record.logged[game] = result.games[i];
  }
  record.moves += result.moves;
  record.illegal_moves += result.illegal_moves;
  record.timed_moves += result.timed_moves;
  record.nanoseconds += result.nanoseconds;
  for (const Incident& incident : result.incidents) record.add(incident);
}

void Standings::retire_the_beaten() {
  const std::vector<std::size_t> order = ranked();
  for (const std::size_t entry : order) {
    if (entry == order.front() || !is_playing(entry)) continue;
    if (standing(order.front(), entry) == Standing::kBehind)
      records_[entry].retired_behind = order.front();
  }
}

bool Standings::recall_the_retired() {
  bool has_recalled = false;
  for (EntryRecord& record : records_) {
    if (!record.retired_behind || failure(*record.retired_behind) == nullptr) continue;
    record.retired_behind.reset();
    has_recalled = true;
  }
  return has_recalled;
}

std::uint64_t Standings::both_won(std::size_t first, std::size_t second,
                                  std::uint64_t games) const {
  return joint_counts_[joint_wins().index(first, second)] +
         records_[first].wins.sum_of_products(records_[second].wins, games);
}

Sample Standings::sample(std::size_t entry, std::uint64_t games) const {
  const Series& costs = records_[entry].costs;
  return {games, both_won(entry, entry, games), costs.sum(games),
          costs.sum_of_products(costs, games)};
}

PairedSample Standings::pair(std::size_t first, std::size_t second) const {
  const std::uint64_t games = std::min(records_[first].games, records_[second].games);
  const std::uint64_t both = both_won(first, second, games);
  const Sample own = sample(first, games);
  const Sample other = sample(second, games);
  return paired({games, own.wins - both, other.wins - both}, own, other,
                records_[first].costs.sum_of_products(records_[second].costs, games));
}

std::vector<std::size_t> Standings::ranked() const {
  std::vector<std::pair<bool, double>> keys;
  keys.reserve(entries());
  for (std::size_t entry = 0; entry < entries(); ++entry) {
    keys.emplace_back(!is_playing(entry), rule_.scale().cost(sample(entry)));
  }
  std::vector<std::size_t> order =
      order_by(entries(), [&](std::size_t entry) { return keys[entry]; });
  std::erase_if(order, [&](std::size_t entry) { return failure(entry) != nullptr; });
  return order;
}

std::optional<Standing> Standings::standing(std::size_t leader, std::size_t rival) const {
  const Standing direct = rule_.standing(pair(leader, rival));
  const std::optional<std::size_t> ahead = records_[rival].retired_behind;
  if (!ahead || direct == Standing::kBehind) return direct;
  if (*ahead == leader || standing(leader, *ahead) == Standing::kBehind) return Standing::kBehind;
  return std::nullopt;
}

bool Standings::is_settled() const {
  const std::vector<std::size_t> order = ranked();
  return std::ranges::none_of(order, [&](std::size_t entry) {
    return entry != order.front() && standing(order.front(), entry) == Standing::kOpen;
  });
}

}  // namespace playout
