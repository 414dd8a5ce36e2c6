#include "experiments/sevens/contest/standings.hpp"

#include <algorithm>

#include "experiments/sevens/contest/contest.hpp"
#include "experiments/sevens/game.hpp"

namespace playout {

double EntryRecord::seconds_a_move() const {
  return 1e-9 * static_cast<double>(nanoseconds) /
         static_cast<double>(std::max<std::uint64_t>(timed_moves, 1));
}

Standings::Standings(FirstPlaceRule rule, FaultRule fault_rule, bool logs_games,
                     sevens::Rules rules)
    : rule_(rule),
      fault_rule_(fault_rule),
      logs_games_(logs_games),
      rules_(rules),
      records_(rule.entries),
      scoring_(sevens_scoring(rules)) {}

void Standings::add(const Chunk& step) {
  head_start_ += step.tally;
  for (std::size_t entry = 0; entry < entries(); ++entry) {
    records_[entry].games = step.end;
    records_[entry].moves = head_start_.at(kMovesPart, entry);
    records_[entry].illegal_moves = head_start_.at(kIllegalMovesPart, entry);
  }
  for (std::span records(step.records); !records.empty();) {
    EntryRecord& record = records_[std::exchange(records, records.subspan(1)).front()];
    insert_by_game(take_incident(records), record.incidents);
  }
}

void Standings::add(const GameBlock& block, const BlockResult& result) {
  EntryRecord& record = records_[block.entry];
  for (std::size_t i = 0; i < result.games.size(); ++i) {
    const std::uint64_t game = block.games[i];
    record.wins.set(game, result.games[i].cards_left == 0 ? 1 : 0);
    record.objectives.set(game, result.games[i].objective(rules_));
    if (!logs_games_) continue;
    if (record.logged.size() <= game) record.logged.resize(game + 1);
    record.logged[game] = result.games[i];
  }
  record.moves += result.moves;
  record.illegal_moves += result.illegal_moves;
  record.timed_moves += result.timed_moves;
  record.nanoseconds += result.nanoseconds;
  for (const Incident& incident : result.incidents) insert_by_game(incident, record.incidents);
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

void Standings::add_sums(std::size_t entry, std::uint64_t games, std::size_t player,
                         Tally& tally) const {
  for (const std::size_t measure : scoring_.scored_measures()) {
    const TallyPart part(scoring_.measures[measure]);
    const Series& values = measure == kWin ? records_[entry].wins : records_[entry].objectives;
    const Sums earlier = part.in(head_start_, entry);
    part.add(tally, player, 0,
             {games, earlier.sum + values.sum(games),
              earlier.squares + values.sum_of_products(values, games)});
  }
}

Score Standings::score(std::size_t entry) const {
  Tally tally;
  add_sums(entry, records_[entry].games, 0, tally);
  return Scores(scoring_, tally).of(0);
}

PairedSample Standings::pair(std::size_t first, std::size_t second) const {
  const std::uint64_t games = std::min(records_[first].games, records_[second].games);
  const Series& own = records_[first].objectives;
  const Series& other = records_[second].objectives;
  Tally tally;
  add_sums(first, games, 0, tally);
  add_sums(second, games, 1, tally);
  add_squared_gaps(tally, 0, 1,
                   squared_gaps(head_start_, first, second) + own.sum_of_products(own, games) +
                       other.sum_of_products(other, games) -
                       2 * Wide{own.sum_of_products(other, games)});
  return Scores(scoring_, tally).pair(0, 1);
}

std::vector<std::size_t> Standings::ranked() const {
  std::vector<std::pair<bool, double>> keys;
  keys.reserve(entries());
  for (std::size_t entry = 0; entry < entries(); ++entry) {
    keys.emplace_back(!is_playing(entry), scoring_.scale(0).cost(score(entry).objective));
  }
  std::vector<std::size_t> order =
      order_by(entries(), [&](std::size_t entry) { return keys[entry]; });
  std::erase_if(order, [&](std::size_t entry) { return failure(entry) != nullptr; });
  return order;
}

std::optional<Standing> Standings::standing(std::size_t leader, std::size_t rival) const {
  const Standing direct =
      rule_.standing(scoring_.lower_is_better ? pair(rival, leader) : pair(leader, rival));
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
