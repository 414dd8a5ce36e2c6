#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_player.hpp"
#include "experiments/bots/entry_search.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/stats/first_place.hpp"
#include "experiments/studies/sevens_heats.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/study.hpp"

namespace playout {
namespace {

using enum Look;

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
  Leaderboard(const Settings& settings, const Field& field, const Incidents& incidents,
              const Milestone& milestone)
      : settings_(settings),
        entries_(field.entries),
        incidents_(incidents),
        score_(entries_.size(), milestone),
        rule_{entries_.size(), settings.number("confidence"), settings.number("tie_margin")} {
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
      (incidents.failure(entry) == nullptr ? ranked_ : failed_).push_back(entry);
    }
    std::ranges::sort(ranked_, {}, [&](std::size_t entry) {
      return std::pair(score_.games() - score_.wins(entry), entry);
    });
  }

  bool is_settled() const { return rivals(Standing::kOpen).empty(); }

  void tabulate(Results& results) const {
    Table& table = results.table("leaderboard",
                                 {"rank",
                                  "entry",
                                  "status",
                                  "games",
                                  {"wins", kHidden},
                                  {"win_rate", kPercent},
                                  {"ci_low", kPercent},
                                  {"ci_high", kPercent},
                                  "faults",
                                  "standing",
                                  {"reason", kHidden},
                                  {"stop_reason", kHidden}},
                                 entries_.size());
    for (const std::size_t entry : ranked_) {
      const std::uint64_t wins = score_.wins(entry);
      const auto ahead = std::ranges::count_if(
          ranked_, [&](std::size_t other) { return score_.wins(other) > wins; });
      const Estimate rate = win_rate(entry);
      table.add({ahead + 1,
                 entries_[entry].label,
                 is_often_illegal(entry) ? "often illegal" : "ok",
                 score_.games(),
                 wins,
                 rate.value,
                 rate.low,
                 rate.high,
                 score_.illegal_moves(entry),
                 standing_word(entry),
                 {},
                 stop_reason()});
    }
    for (const std::size_t entry : failed_) {
      table.add({ranked_.size() + 1,
                 entries_[entry].label,
                 "failed",
                 0,
                 0,
                 {},
                 {},
                 {},
                 1,
                 "out",
                 incidents_.failure(entry)->fault.reason,
                 stop_reason()});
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
    const std::string games =
        score_.games() == 1 ? "1 game" : with_commas(score_.games()) + " games";
    const std::string rate = percent(win_rate(ranked_.front()).value);
    if (ranked_.size() == 1) {
      return fmt::format("The winner is {}, the only entry to finish, with {} of {}.", leader, rate,
                         games);
    }
    std::vector<std::string> level = rivals(Standing::kTied);
    std::ranges::copy(rivals(Standing::kOpen), std::back_inserter(level));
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
  const std::vector<ContestEntry>& entries_;
  const Incidents& incidents_;
  HeatsScore score_;
  FirstPlaceRule rule_;
  std::vector<std::size_t> ranked_;
  std::vector<std::size_t> failed_;
};

Heats heats_from(const Settings& settings, const Field& field, const Results* results) {
  Heats heats{{.rules = rules_from(settings), .seed = settings.count("seed")}};
  const BotOptions options = bot_options_from(settings, results);
  for (const std::string& name : opponent_names_from(settings)) {
    heats.trial.opponents.push_back(make_strategy(name, heats.trial.rules, options));
  }
  for (const auto& [label, name] : field.entries) {
    const auto bot = names_bot(name) ? std::make_shared<Bot>(name, label, options) : nullptr;
    heats.bots.push_back(bot);
    heats.trial.contestants.push_back(bot ? bot_strategy(bot)
                                          : make_strategy(name, heats.trial.rules));
  }
  return heats;
}

/// On standard error, and before the play, so that the organiser sees them whatever the output.
void report_skipped(const Field& field, Results& results) {
  Table& table = results.table("skipped", {"path", "reason"}, 0);
  for (const auto& [path, reason] : field.skipped) {
    table.add({path, reason});
    print_message(fmt::format("skipped {}: it {}", quote(path), reason));
  }
}

void report_faults(const Settings& settings, const Heats& heats, const Incidents& incidents,
                   const Leaderboard& leaderboard, Results& results) {
  const Trial& trial = heats.trial;
  Table& table =
      results.table("faults", {"entry", "fault", "count", "game", "seat", "reason", "replay"}, 0);
  for (std::size_t entry = 0; entry < heats.bots.size(); ++entry) {
    for (const Incident& incident : incidents.of(entry)) {
      const Bot& bot = *heats.bots[entry];
      const auto& [kind, reason, last_words] = incident.fault;
      const auto seat = static_cast<int>(incident.game % trial.rules.players);
      const std::string replay =
          replay_command(trial.rules, trial.seed, incident.game, trial.lineup(entry, seat)) +
          bot.options().flags;
      table.add({bot.label(), to_string(kind), leaderboard.count_of(incident), incident.game,
                 seat + 1, reason, replay});
      results.show(
          indented(fmt::format("{}, in game {}: {}\n{}  {}", bot.label(), incident.game, reason,
                               settings.is_on("check") ? indented(last_words, "  | ") : "", replay),
                   ""));
    }
  }
}

void contest(const Settings& settings, const Field& field, Driver& driver, Results& results) {
  const Heats heats = heats_from(settings, field, &results);
  report_skipped(field, results);
  const bool has_bots = std::ranges::count(heats.bots, nullptr) < std::ssize(heats.bots);
  if (has_bots && !settings.is_on("check") && settings.text("seed") == seed_option().fallback) {
    print_message(
        "warning: entrants can tune to the deals of the default seed; for a real contest, give a "
        "large --seed and keep it secret");
  }

  Incidents incidents;
  Work work = heats_work(heats, most_games(settings), incidents);
  if (plays_until_settled(settings)) {
    work.is_settled = [&](const Milestone& milestone) {
      return milestone.items >= kFewestGames &&
             Leaderboard(settings, field, incidents, milestone).is_settled();
    };
  }
  const Milestones milestones = driver.run(work);
  const Leaderboard leaderboard(settings, field, incidents, milestones.back());
  leaderboard.tabulate(results);
  report_faults(settings, heats, incidents, leaderboard, results);
  results.finding(settings.is_on("check") ? leaderboard.readiness() : leaderboard.verdict());
}

Job prepare(const Settings& settings) {
  const Field field = find_entries(settings.list("entries"));
  if (field.entries.empty()) {
    std::string cause = "found no entry; one is a .py file that defines human_turn(pgs)";
    for (const auto& [path, reason] : field.skipped) cause += "\n  " + quote(path) + " " + reason;
    settings.refuse("entries", cause);
  }
  if (field.entries.size() > kMostStrategies) {
    settings.refuse("entries", fmt::format("found {} entries; a contest takes at most {}",
                                           field.entries.size(), kMostStrategies));
  }
  const std::uint64_t games =
      most_games(settings) * heats_from(settings, field, nullptr).bots.size();
  return {(plays_until_settled(settings) ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(contest, settings, field)};
}

}  // namespace

StudyKind sevens_contest() {
  std::vector<Option> options = {
      {.name = "entries",
       .help = "entries, folders of entries, exec:COMMAND bots and built-in strategies",
       .type = entries_type(),
       .effect = Effect::kRows,
       .required = true,
       .positional = true},
      {.name = "check",
       .help = "only load the entries and play 20 games",
       .type = switch_type(),
       .effect = Effect::kRows},
      {.name = "games",
       .help = "a fixed number of games for each entry (default: 1,000, and on until first place "
               "is settled)",
       .type = count_type(1, kMostGames),
       .effect = Effect::kExtent},
      {.name = "max_games",
       .help = "without games, where to stop if first place is still open",
       .type = count_type(kFewestGames, kMostGames),
       .fallback = "200000",
       .effect = Effect::kExtent},
      {"tie_margin", "win rates that are shown to be this close count as a tie",
       number_type(0, 0.5), "0.01"},
      opponents_option(),
      confidence_option(),
      seed_option(),
  };
  return {.name = "sevens.contest",
          .summary = "Rank people's entries, all on the same deals, until first place is settled",
          .example = "playout sevens contest entries/ lanes --seed 8812736450912",
          .options = with_bot_options(with_rule_options(std::move(options)), Effect::kResults),
          .tables = {"leaderboard", "faults", "skipped"},
          .prepare = prepare};
}

}  // namespace playout
