#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/bots/bot_player.hpp"
#include "experiments/sevens/contest_play.hpp"
#include "experiments/sevens/entry_search.hpp"
#include "experiments/sevens/parameter_columns.hpp"
#include "experiments/sevens/roster.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/stats/first_place.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kFewestGames = 1000;
/// Enough to visit every seat of any table twice.
constexpr std::uint64_t kCheckGames = 20;
/// An entry is often illegal from one move in this many.
constexpr std::uint64_t kOftenIllegal = 100;

bool plays_until_settled(const Settings& settings) {
  return !settings.is_on("check") && !settings.has("games");
}

std::uint64_t most_games(const Settings& settings) {
  if (settings.is_on("check")) return kCheckGames;
  return settings.count(settings.has("games") ? "games" : "max_games");
}

/// The entries in order, at one milestone.
class Leaderboard {
 public:
  Leaderboard(const Settings& settings, const EntryList& list, const Incidents& incidents,
              const Milestone& milestone)
      : settings_(settings),
        entries_(list.entries),
        incidents_(incidents),
        score_(entries_.size(), milestone),
        rule_{entries_.size(), settings.number("confidence"), settings.number("tie_margin")} {
    const auto losses = [&](std::size_t entry) {
      return incidents.failure(entry) == nullptr ? score_.games() - score_.wins(entry) : 0;
    };
    for (const std::size_t entry : order_by(entries_.size(), losses)) {
      (incidents.failure(entry) == nullptr ? ranked_ : failed_).push_back(entry);
    }
  }

  bool is_settled() const { return rivals(Standing::kOpen).empty(); }

  void tabulate(const ParameterColumns& parameters, Results& results) const {
    Table& table = results.table(
        "leaderboard",
        parameters.after({"rank", "entry", "status", option_column("games"), hidden("wins"),
                          as_percent("win_rate"), as_percent("ci_low"), as_percent("ci_high"),
                          "faults", "standing", hidden("reason"), hidden("stop_reason")}),
        entries_.size());
    for (const std::size_t entry : ranked_) {
      const std::uint64_t wins = score_.wins(entry);
      const auto ahead = std::ranges::count_if(
          ranked_, [&](std::size_t other) { return score_.wins(other) > wins; });
      const Estimate rate = win_rate(entry);
      table.add(parameters.after(
          {ahead + 1, entries_[entry].label, is_often_illegal(entry) ? "often illegal" : "ok",
           score_.games(), wins, rate.value, rate.low, rate.high, score_.illegal_moves(entry),
           standing_word(entry), Cell(), stop_reason()},
          entry));
    }
    for (const std::size_t entry : failed_) {
      table.add(parameters.after(
          {ranked_.size() + 1, entries_[entry].label, "failed", 0, 0, Cell(), Cell(), Cell(), 1,
           "out", incidents_.failure(entry)->fault.reason, stop_reason()},
          entry));
    }
  }

  /// How often it happened. Nothing is known of an entry's illegal moves once it is out.
  Cell count_of(const Incident& incident) const {
    if (incident.fault.kind != FaultKind::kIllegal) return 1;
    if (incidents_.failure(incident.entry) != nullptr) return {};
    return score_.illegal_moves(incident.entry);
  }

  std::string readiness() const {
    const auto ready = std::ranges::count_if(
        ranked_, [&](std::size_t entry) { return score_.illegal_moves(entry) == 0; });
    return fmt::format("{} of {} played {} games without a fault.", ready,
                       entries_.size() == 1 ? "1 entry" : with_commas(entries_.size()) + " entries",
                       score_.games());
  }

  std::string verdict() const {
    if (ranked_.empty()) return "There is no winner: every entry failed.";
    const std::string& leader = entries_[ranked_.front()].label;
    const std::string games = counted(score_.games(), "game");
    const std::string rate = percent(win_rate(ranked_.front()).value);
    if (ranked_.size() == 1) {
      return fmt::format("The winner is {}, the only entry to finish, with {} of {}.", leader, rate,
                         games);
    }
    std::vector<std::string> level = rivals(Standing::kTied);
    append_all(level, rivals(Standing::kOpen));
    if (level.empty()) {
      return fmt::format("The winner is {}, with {} of {} ({:g}% confidence).", leader, rate, games,
                         100 * rule_.confidence);
    }
    if (is_settled()) {
      return fmt::format("First place is a tie: after {}, {} is within {:g}% of {}.", games, leader,
                         100 * rule_.tie_margin, join(level, ", "));
    }
    return fmt::format("First place is open: {} can't separate {} from {}; raise {}.", games,
                       leader, join(level, ", "),
                       settings_.has("games") ? "--games" : "--max-games");
  }

 private:
  Estimate win_rate(std::size_t entry) const {
    return estimate_rate(score_.wins(entry), score_.games(), rule_.confidence);
  }

  bool is_often_illegal(std::size_t entry) const {
    const std::uint64_t illegal = score_.illegal_moves(entry);
    return illegal > 0 && illegal * kOftenIllegal >= score_.moves(entry);
  }

  Standing standing(std::size_t rival) const {
    return rule_.standing(score_.pair(ranked_.front(), rival));
  }

  std::vector<std::string> rivals(Standing wanted) const {
    std::vector<std::string> labels;
    for (const std::size_t entry : ranked_) {
      if (entry != ranked_[0] && standing(entry) == wanted) labels.push_back(entries_[entry].label);
    }
    return labels;
  }

  const char* standing_word(std::size_t entry) const {
    if (entry == ranked_.front()) {
      return rivals(Standing::kBehind).size() + 1 == ranked_.size() ? "winner" : "leader";
    }
    if (standing(entry) == Standing::kBehind) return "behind";
    return standing(entry) == Standing::kTied ? "tied" : "open";
  }

  const char* stop_reason() const {
    if (!plays_until_settled(settings_)) return settings_.is_on("check") ? "check" : "games";
    return is_settled() ? "settled" : "cap";
  }

  const Settings& settings_;
  const std::vector<StrategyName>& entries_;
  const Incidents& incidents_;
  ContestScore score_;
  FirstPlaceRule rule_;
  std::vector<std::size_t> ranked_;
  std::vector<std::size_t> failed_;
};

EntryList entries_from(const Settings& settings, const Roster& roster) {
  EntryList list = entries_in(settings.at("entries"));
  for (StrategyName& entry : list.entries) entry = roster.resolved("entries", entry);
  return list;
}

Contest contest_from(const Settings& settings, const EntryList& list, Roster& roster) {
  if (std::ranges::any_of(roster.opponents(), &StrategyName::is<Self>)) {
    settings.refuse("opponents",
                    "all the entries must meet the same opponents, so none can be self");
  }
  Contest contest{roster.trial({})};
  for (const StrategyName& name : list.entries) {
    const ObservedStrategy& bot = contest.bots.emplace_back(roster.maker().make_observed(name));
    contest.trial.contestants.push_back(bot ? bot({}) : roster.make(name));
  }
  return contest;
}

/// In the log, and before the play, so that the organiser sees them whatever the output.
void report_skipped(const EntryList& list, const Log& log, Results& results) {
  Table& table = results.table("skipped", {"path", "reason"}, 0);
  for (const auto& [path, reason, full_path] : list.skipped) {
    table.add({path, reason});
    log.note(fmt::format("skipped {}: it {}", quote(path), reason));
  }
}

/// `flags` are those of BotOptions.
void report_faults(const Settings& settings, const EntryList& list, const Trial& trial,
                   const std::string& flags, const Incidents& incidents,
                   const Leaderboard& leaderboard, Results& results) {
  Table& table =
      results.table("faults", {"entry", "fault", "count", "game", "seat", "reason", "replay"}, 0);
  for (std::size_t entry = 0; entry < list.entries.size(); ++entry) {
    for (const Incident& incident : incidents.of(entry)) {
      const std::string& label = list.entries[entry].label;
      const auto& [kind, reason, last_output, cause] = incident.fault;
      const auto seat = static_cast<int>(incident.game % trial.rules.players);
      const std::string replay =
          replay_command(trial.rules, trial.seed, incident.game, trial.lineup(entry, seat)) + flags;
      table.add({label, to_string(kind), leaderboard.count_of(incident), incident.game, seat + 1,
                 reason, replay});
      results.show(indented(
          fmt::format("{}, in game {}: {}\n{}  {}", label, incident.game, reason,
                      settings.is_on("check") ? indented(last_output, "  | ") : "", replay),
          ""));
    }
  }
}

void run_contest(const Settings& settings, Environment& environment, Driver& driver,
                 Results& results) {
  Roster roster(settings, environment, &results);
  const EntryList list = entries_from(settings, roster);
  const Contest contest = contest_from(settings, list, roster);
  report_skipped(list, environment.log(), results);
  const auto is_code = [](const StrategyName& entry) {
    return !entry.is<const sevens::BuiltIn*>() && !entry.is<sevens::Policy>();
  };
  if (std::ranges::any_of(list.entries, is_code) && !settings.is_on("check") &&
      settings.text("seed") == seed_option().default_value) {
    environment.log().warning(
        "entrants can tune to the deals of the default seed; for a real contest, give a "
        "large --seed and keep it secret");
  }

  Incidents incidents;
  Work work = contest_work(contest, most_games(settings), incidents);
  if (plays_until_settled(settings)) {
    work.is_settled = [&](const Milestone& milestone) {
      return milestone.items >= kFewestGames &&
             Leaderboard(settings, list, incidents, milestone).is_settled();
    };
  }
  const Milestones milestones = driver.run(work);
  const Leaderboard leaderboard(settings, list, incidents, milestones.back());
  leaderboard.tabulate(ParameterColumns(list.entries, roster.maker()), results);
  report_faults(settings, list, contest.trial, roster.maker().options().flags, incidents,
                leaderboard, results);
  results.finding(settings.is_on("check") ? leaderboard.readiness() : leaderboard.verdict());
}

Job prepare_contest(const Settings& settings, Environment& environment) {
  Roster roster(settings, environment);
  const EntryList list = entries_from(settings, roster);
  if (list.entries.empty()) {
    std::string cause =
        "found no entry; one is a .py file that defines human_turn(pgs), "
        "rank(card, held) or score_cards(positions)";
    for (const Skipped& file : list.skipped) cause += "\n  " + quote(file.path) + " " + file.reason;
    settings.refuse("entries", cause);
  }
  if (list.entries.size() > kMostStrategies) {
    settings.refuse("entries", fmt::format("found {} entries; a contest takes at most {}",
                                           list.entries.size(), kMostStrategies));
  }
  const std::uint64_t games =
      most_games(settings) * contest_from(settings, list, roster).bots.size();
  return {(plays_until_settled(settings) ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(run_contest, settings, std::ref(environment)),
          ParameterColumns(list.entries, roster.maker()).names()};
}

}  // namespace

StudyKind sevens_contest() {
  std::vector<Option> options = {
      {"entries", "entries, folders of entries, exec:COMMAND bots and built-in strategies",
       entries_type(), kNoDefault, Effect::kRows, kRequired | kPositional},
      {"check", "only load the entries and play 20 games", switch_type(), kNoDefault,
       Effect::kRows},
      {"games",
       "a fixed number of games for each entry (default: 1,000, and on until first place "
       "is settled)",
       count_type(1, kMostGames), kNoDefault, Effect::kExtent},
      {"max_games", "without games, where to stop if first place is still open",
       count_type(kFewestGames, kMostGames), "200000", Effect::kExtent},
      {"tie_margin", "win rates that are shown to be this close count as a tie",
       number_type(0, 0.5), "0.01", Effect::kResults, kLeavesTallies},
      opponents_option(),
      confidence_option(),
      seed_option(),
  };
  return {.name = "sevens.contest",
          .summary = "Rank people's entries, all on the same deals, until first place is settled",
          .example = "playout sevens contest entries/ lanes --seed 8812736450912",
          .options = with_bot_options(with_rule_options(std::move(options)), Effect::kResults),
          .tables = {"leaderboard", "faults", "skipped"},
          .prepare = prepare_contest,
          .label_values = [](std::vector<Setting>& settings) {
            label_strategies_beside(settings, entries_in(settings.front()).entries);
          }};
}

}  // namespace playout
