#include "experiments/sevens/contest/leaderboard.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/compare/trial_tables.hpp"
#include "experiments/sevens/game.hpp"

namespace playout {
namespace {

/// An entry gets the status "often illegal" if at least one in this many of its moves is illegal.
constexpr std::uint64_t kOftenIllegal = 100;

/// Leaves out the incidents after the one that removed the entry, since they depend on timing.
std::span<const Incident> incidents_that_count(const Standings& standings, std::size_t entry) {
  const std::span all(standings.record(entry).incidents);
  const Incident* const failure = standings.failure(entry);
  return failure == nullptr ? all : all.first(failure - all.data() + 1);
}

bool is_illegal(const Incident& incident) { return incident.fault.kind == FaultKind::kIllegal; }

}  // namespace

void Leaderboard::leaderboard(const ParameterColumns& parameters,
                              const std::string& stop_reason) const {
  Table& table = results_.table(
      "leaderboard",
      parameters.after(columns_.columns(
          {"rank", "entry", "status", option_column("games")}, {},
          {"faults", "standing", hidden("reason"), hidden("stop_reason"), hidden("forfeits")})),
      entries_.size());
  std::size_t rank = 1;
  for (std::size_t place = 0; place < ranked_.size(); ++place) {
    const std::size_t entry = ranked_[place];
    const EntryRecord& record = standings_.record(entry);
    if (value_of(entry) != value_of(ranked_[rank - 1])) rank = place + 1;
    table.add(
        parameters.after(columns_.row({rank, entries_[entry].label, status(entry), record.games},
                                      standings_.score(entry), {},
                                      {record.illegal_moves + forfeits(entry), standing_word(entry),
                                       Cell(), stop_reason, forfeits(entry)}),
                         entry));
  }
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    const Incident* const failure = standings_.failure(entry);
    if (failure == nullptr) continue;
    table.add(parameters.after(
        columns_.empty_row({ranked_.size() + 1, entries_[entry].label, "failed", 0},
                           {forfeits(entry) + 1, "out", failure_reason(entry, *failure),
                            stop_reason, forfeits(entry)}),
        entry));
  }
}

void Leaderboard::pairs() const {
  std::vector<PairedComparison> comparisons;
  for (auto entry = ranked_.begin(); entry != ranked_.end(); ++entry) {
    for (auto lower = entry + 1; lower != ranked_.end(); ++lower) {
      comparisons.push_back(
          {entries_[*entry].label, entries_[*lower].label, standings_.pair(*entry, *lower)});
    }
  }
  Table& table = results_.table("pairs", pair_columns("entry", "games", columns_), 0);
  for (const Row& row : pair_rows(comparisons, columns_)) table.add(row);
}

void Leaderboard::faults(const Trial& trial, bool shows_output) const {
  Table& table =
      results_.table("faults", {"entry", "fault", "count", "game", "seat", "reason", "replay"}, 0);
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
    const std::span<const Incident> incidents = incidents_that_count(standings_, entry);
    const auto kind_of = [](const Incident& incident) { return incident.fault.kind; };
    for (const Incident& incident : incidents) {
      const Fault& fault = incident.fault;
      if (&*std::ranges::find(incidents, fault.kind, kind_of) != &incident) continue;
      const bool is_counted = !is_illegal(incident) || standings_.failure(entry) == nullptr;
      const std::uint64_t count = is_illegal(incident)
                                      ? standings_.record(entry).illegal_moves
                                      : std::ranges::count(incidents, fault.kind, kind_of);
      const std::string& label = entries_[entry].label;
      const auto seat = static_cast<int>(incident.game % trial.game->seats());
      const std::string replay =
          game_of(trial).replay_command(incident.game, trial.lineup(entry, seat));
      table.add({label, to_string(fault.kind), is_counted ? count : Cell(), incident.game, seat + 1,
                 fault.reason,
                 game_of(trial).replay_command(incident.game, trial.lineup(entry, seat), true)});
      results_.show(indented(
          fmt::format("{}, in game {}: {}\n{}  {}", printable(label), incident.game, fault.reason,
                      shows_output ? indented(fault.last_output, "  | ") : "", replay),
          ""));
    }
  }
}

void Leaderboard::games(const Game& game) const {
  Table& table = results_.table("games", game.log_columns("entry", columns_.has_mean()), 0);
  for (std::uint64_t number = 0; !ranked_.empty() && number < standings_.record(ranked_[0]).games;
       ++number) {
    std::vector<std::string> labels;
    std::vector<std::uint64_t> records;
    for (const std::size_t entry : ranked_) {
      if (number >= standings_.record(entry).games) continue;
      labels.push_back(entries_[entry].label);
      records.push_back(standings_.record(entry).logged[number].packed());
    }
    game.log(number, labels, records, columns_.has_mean(), table);
  }
}

std::string Leaderboard::check_summary() const {
  const auto ready = std::ranges::count_if(
      ranked_, [&](std::size_t entry) { return standings_.record(entry).incidents.empty(); });
  return fmt::format("{} of {} played {} games without a fault.", ready,
                     entries_.size() == 1 ? "1 entry" : with_commas(entries_.size()) + " entries",
                     standings_.record(ranked_.empty() ? 0 : ranked_.front()).games);
}

std::string Leaderboard::verdict(const std::string& games_flag) const {
  if (ranked_.empty()) return "There is no winner: every entry failed.";
  const FirstPlaceRule& rule = standings_.rule();
  const std::string& leader = entries_[ranked_.front()].label;
  const std::string games = counted(standings_.record(ranked_.front()).games, "game");
  const std::string rate =
      columns_.text(value_of(ranked_.front())) + (columns_.is_rate ? "" : " left in each");
  if (ranked_.size() == 1) {
    return fmt::format("The winner is {}, the only entry to finish, with {} of {}.", leader, rate,
                       games);
  }
  std::vector<std::string> contenders = rivals(Standing::kTied);
  append_all(contenders, rivals(Standing::kOpen));
  if (contenders.empty()) {
    return fmt::format("The winner is {}, with {} of {} ({:g}% confidence).", leader, rate, games,
                       100 * rule.confidence);
  }
  if (standings_.is_settled()) {
    return fmt::format("First place is a tie: after {}, {} is within {} of {}.", games, leader,
                       columns_.is_rate ? fmt::format("{:g}%", 100 * rule.tie_margin)
                                        : columns_.text(rule.tie_margin),
                       join(contenders, ", "));
  }
  return fmt::format("First place is open: {} can't separate {} from {}; raise {}.", games, leader,
                     join(contenders, ", "), games_flag);
}

double Leaderboard::value_of(std::size_t entry) const {
  return standings_.score(entry).objective.mean();
}

/// Doesn't count the fault that removed the entry from the contest.
std::uint64_t Leaderboard::forfeits(std::size_t entry) const {
  const auto faults =
      std::ranges::count_if(incidents_that_count(standings_, entry), std::not_fn(is_illegal));
  return faults - (standings_.failure(entry) == nullptr ? 0 : 1);
}

const char* Leaderboard::status(std::size_t entry) const {
  const EntryRecord& record = standings_.record(entry);
  if (record.illegal_moves > 0 && record.illegal_moves * kOftenIllegal >= record.moves)
    return "often illegal";
  return record.retired_behind ? "retired" : "ok";
}

const char* Leaderboard::standing_word(std::size_t entry) const {
  if (entry == ranked_.front()) {
    return rivals(Standing::kBehind).size() + 1 == ranked_.size() ? "winner" : "leader";
  }
  const std::optional<Standing> standing = standings_.standing(ranked_.front(), entry);
  if (!standing) return "retired";
  if (*standing == Standing::kBehind) return "behind";
  return *standing == Standing::kTied ? "tied" : "open";
}

std::string Leaderboard::failure_reason(std::size_t entry, const Incident& failure) const {
  if (forfeits(entry) == 0) return failure.fault.reason;
  return fmt::format("after {}, {}", counted(forfeits(entry), "forfeit"), failure.fault.reason);
}

std::vector<std::string> Leaderboard::rivals(Standing wanted) const {
  std::vector<std::string> labels;
  for (const std::size_t entry : ranked_) {
    if (entry != ranked_[0] && standings_.standing(ranked_[0], entry) == wanted) {
      labels.push_back(entries_[entry].label);
    }
  }
  return labels;
}

}  // namespace playout
