#include "experiments/sevens/contest/contest.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/sevens/contest/entry_search.hpp"
#include "experiments/sevens/contest/leaderboard.hpp"
#include "experiments/sevens/contest/rounds.hpp"
#include "experiments/sevens/contest/sessions.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "experiments/sevens/studies.hpp"

namespace playout {
namespace {

/// This is enough for an entry to sit in every seat twice, with any number of players.
constexpr std::uint64_t kCheckGames = 20;
constexpr std::uint64_t kMostForfeits = 100'000;

ContestRounds rounds_of(const Settings& settings) {
  if (settings.is_on("check")) return {kCheckGames, false};
  return {settings.count(settings.has("games") ? "games" : "max_games"), !settings.has("games"),
          settings.is_on("retire")};
}

EntryList entries_from(const Settings& settings, const Roster& roster) {
  EntryList list = entries_in(settings.at("entries"));
  for (StrategyName& entry : list.entries) entry = roster.resolved("entries", entry);
  return list;
}

Contest contest_from(const Settings& settings, const EntryList& list, const SevensRoster& roster) {
  if (std::ranges::any_of(roster.opponents(), &StrategyName::is_self)) {
    settings.refuse("opponents",
                    "all the entries must meet the same opponents, so none can be self");
  }
  const bool forfeits = settings.text("on_error") == "forfeit";
  Contest contest{.trial = roster.trial({}),
                  .fault_rule = {forfeits ? settings.count("max_forfeits") : 0}};
  for (const StrategyName& name : list.entries) {
    // A Python entry is allowed to change before a resume. `identities_of` then gives it a new
    // identity, so it plays again.
    contest.recipes.push_back(roster.maker().prepare(name, name.as<PythonFile>() == nullptr));
    contest.trial.contestants.emplace_back(contest.recipes.back().make({}));
  }
  return contest;
}

/// For each entry, a text that changes whenever something that affects its play changes. The text
/// doesn't depend on the entry's label, or on other entries in the same folder.
std::vector<std::string> identities_of(const EntryList& list, Environment& environment) {
  const ParseContext context = environment.parse_context();
  return list_of(list.entries, [&](const StrategyName& entry) {
    std::vector<Content> contents = entry.contents;
    const auto* const python = entry.as<PythonFile>();
    if (python != nullptr && environment.has_folder()) {
      contents = contents_of(files_named_by(python->file()), context);
    }
    std::string identity = entry.base + entry.parameters_text();
    for (const Content& content : contents)
      identity += fmt::format(" {}", content.checksum.value_or(0));
    return identity;
  });
}

std::string readable_seconds(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.3g} µs", 1e6 * seconds);
  return seconds < 1 ? fmt::format("{:.3g} ms", 1e3 * seconds) : fmt::format("{:.3g} s", seconds);
}

/// Runs a contest's blocks through the driver, which plays each block or finds it in the
/// checkpoint.
class BlockPlayer {
 public:
  BlockPlayer(const Contest& contest, const EntryList& list, std::vector<std::string> identities,
              Standings& standings, Driver& driver)
      : contest_(contest),
        list_(list),
        identities_(std::move(identities)),
        standings_(standings),
        driver_(driver),
        pool_(contest, thread_count()) {}

  /// The labels of the entries that have none of these blocks in the checkpoint.
  std::vector<std::string> newcomers(const std::vector<GameBlock>& blocks) const {
    std::vector<bool> is_known(identities_.size());
    for (const GameBlock& block : blocks) {
      is_known[block.entry] = is_known[block.entry] || driver_.has_item(name_of(block));
    }
    std::vector<std::string> labels;
    for (std::size_t entry = 0; entry < is_known.size(); ++entry) {
      if (!is_known[entry]) labels.push_back(printable(list_.entries[entry].label));
    }
    return labels;
  }

  void play(const std::vector<GameBlock>& blocks) {
    std::vector<double> games_before = {0};
    for (const GameBlock& block : blocks)
      games_before.push_back(games_before.back() + static_cast<double>(block.games.count));
    const bool has_details =
        contest_.trial.logs_games || contest_.trial.game->scoring().objective != kWin;
    auto next = blocks.begin();
    const auto worker = [&](Chunk& chunk) {
      const GameBlock& block = blocks[chunk.begin];
      chunk.records = pool_.play(block, incidents_of(block.entry)).encode(has_details);
    };
    const auto add = [&](std::span<const std::uint64_t> records) {
      while (!records.empty()) {
        const BlockResult result = BlockResult::take(records, has_details);
        const std::scoped_lock lock(mutex_);
        standings_.add(*next++, result);
      }
      return true;
    };
    driver_.run(
        {.items = blocks.size(),
         .unit = "games",
         .make_worker = [&] { return worker; },
         .consume = add,
         .item_name = [&](std::uint64_t item) { return name_of(blocks[item]); },
         .units_before = [&](std::uint64_t items) { return games_before[items]; },
         .remark =
             [&] { return "; slowest: " + printable(list_.entries[by_time().front()].label); }});
  }

  /// The entries' indices, with the slowest entry first.
  std::vector<std::size_t> by_time() const {
    return order_by(identities_.size(),
                    [&](std::size_t entry) { return -standings_.record(entry).seconds_a_move(); });
  }

 private:
  std::string name_of(const GameBlock& block) const {
    return fmt::format("{} {} {}", block.games.first, block.games.count, identities_[block.entry]);
  }

  /// The incidents come only from earlier blocks. So if a checkpoint has a block that was cut
  /// short, it also has the incident that cut it short.
  std::vector<Incident> incidents_of(std::size_t entry) {
    const std::scoped_lock lock(mutex_);
    return standings_.record(entry).incidents;
  }

  const Contest& contest_;
  const EntryList& list_;
  std::vector<std::string> identities_;
  Standings& standings_;
  Driver& driver_;
  SessionPool pool_;
  std::mutex mutex_;
};

std::string head_start_name(const std::vector<std::string>& identities) {
  return "head start\n" + join(identities, "\n");
}

/// Adds the head start, if the checkpoint has one. It is read as an item of work, so that every MPI
/// rank receives it. Without a head start, that item has no records.
void add_head_start(const std::string& name, const ContestRounds& rounds, Standings& standings,
                    Driver& driver) {
  const auto add = [&](std::span<const std::uint64_t> records) {
    const std::string bytes(records.begin(), records.end());
    for (Decoder steps(bytes); !steps.is_at_end();) {
      const Chunk step = Decoder(steps.text()).chunk();
      if (step.end > rounds.most_games) break;
      standings.add(step);
      if (step.end == next_milestone(step.begin) && rounds.may_stop(standings, step.end)) break;
    }
    return true;
  };
  const auto games = [&](std::uint64_t /*items*/) {
    return static_cast<double>(standings.record(0).games * standings.entries());
  };
  driver.run({.items = 1,
              .unit = "games",
              .make_worker = [] { return [](Chunk&) {}; },
              .consume = add,
              .item_name = [&](std::uint64_t) { return name; },
              .units_before = games});
}

void play_contest(const Contest& contest, const EntryList& list, const ContestRounds& rounds,
                  Standings& standings, Environment& environment, Driver& driver) {
  const std::vector<std::string> identities = identities_of(list, environment);
  add_head_start(head_start_name(identities), rounds, standings, driver);

  BlockPlayer player(contest, list, identities, standings, driver);
  rounds.play(contest.trial.game->seats(), standings, [&](const std::vector<GameBlock>& blocks) {
    const bool is_first = !blocks.empty() && blocks.front().games.first == 0;
    const std::vector<std::string> labels =
        is_first ? player.newcomers(blocks) : std::vector<std::string>();
    if (!labels.empty() && labels.size() < list.entries.size()) {
      environment.log().note("these entries are new or changed, or had not played yet: " +
                             join(labels, ", "));
    }
    player.play(blocks);
  });

  for (const std::size_t entry : player.by_time()) {
    const EntryRecord& record = standings.record(entry);
    if (record.timed_moves == 0) continue;
    environment.log().status(fmt::format("{:>9} a move: {}",
                                         readable_seconds(record.seconds_a_move()),
                                         printable(list.entries[entry].label)));
  }
}

/// Skipped files are also logged, before any game is played, so that the organiser sees them
/// whatever the output format.
void report_skipped(const EntryList& list, const Log& log, Results& results) {
  Table& table = results.table("skipped", {"path", "reason"}, 0);
  for (const auto& [path, reason, full_path] : list.skipped) {
    table.add({path, reason});
    log.note(fmt::format("skipped {}: it {}", quote(path), printable(reason)));
  }
}

void warn_of_seed(const Settings& settings, const EntryList& list, const Log& log) {
  const auto is_code = [](const StrategyName& entry) {
    return entry.as<SevensSource>()->is_users_code();
  };
  if (settings.is_on("check") || settings.text("seed") != seed_option().default_value) return;
  if (std::ranges::none_of(list.entries, is_code)) return;
  log.warning(
      "entrants can tune to the deals of the default seed; for a real contest, give a large --seed "
      "and keep it secret");
}

void run_contest(const Settings& settings, Environment& environment, Driver& driver,
                 Results& results) {
  const SevensRoster roster(settings, environment, &results);
  const EntryList list = entries_from(settings, roster);
  const Contest contest = contest_from(settings, list, roster);
  const sevens::Rules rules = roster.sevens().rules();
  report_skipped(list, environment.log(), results);
  warn_of_seed(settings, list, environment.log());

  const ContestRounds rounds = rounds_of(settings);
  Standings standings({list.entries.size(), settings.number("confidence"),
                       settings.number("tie_margin"), sevens_scoring(rules).most},
                      contest.fault_rule, contest.trial.logs_games, rules);
  play_contest(contest, list, rounds, standings, environment, driver);

  const bool is_check = settings.is_on("check");
  const char* stop_reason = is_check ? "check" : "games";
  if (rounds.stops_when_settled) stop_reason = standings.is_settled() ? "settled" : "cap";
  const Leaderboard board(list.entries, standings, {sevens_scoring(rules), settings, results},
                          results);
  board.leaderboard(ParameterColumns(list.entries, roster.game()), stop_reason);
  board.faults(contest.trial, is_check);
  board.pairs();
  if (contest.trial.logs_games) board.games(roster.game());
  results.finding(is_check ? board.check_summary()
                           : board.verdict(settings.has("games") ? "--games" : "--max-games"));
}

Job prepare_contest(const Settings& settings, Environment& environment) {
  check_rate_margin(sevens_scoring(rules_from(settings)), settings, "tie_margin");
  const SevensRoster roster(settings, environment);
  const EntryList list = entries_from(settings, roster);
  if (list.entries.empty()) {
    std::string cause =
        "found no entry; an entry is a .py file that defines human_turn(pgs), rank(card, held) or "
        "score_cards(positions)";
    for (const Skipped& file : list.skipped)
      cause += "\n  " + quote(file.path) + " " + printable(file.reason);
    settings.refuse("entries", cause);
  }
  if (list.entries.size() > kMostStrategies) {
    settings.refuse("entries", fmt::format("found {} entries; a contest takes at most {}",
                                           list.entries.size(), kMostStrategies));
  }
  const ContestRounds rounds = rounds_of(settings);
  const std::uint64_t games =
      rounds.most_games * contest_from(settings, list, roster).recipes.size();
  return {.size = (rounds.stops_when_settled || rounds.retires ? "up to " : "") +
                  with_commas(games) + " games",
          .run = std::bind_front(run_contest, settings, std::ref(environment)),
          .optional_columns = ParameterColumns(list.entries, roster.game()).names(),
          .other_inputs = join(identities_of(list, environment), "\n") +
                          join(list_of(list.skipped, &Skipped::path), "\n")};
}

}  // namespace

HeadStartItem head_start_of(const Settings& settings, Environment& environment) {
  const EntryList list = entries_from(settings, SevensRoster(settings, environment));
  return {head_start_name(identities_of(list, environment)), list.entries.size()};
}

std::vector<std::uint64_t> encode_head_start(const std::vector<Chunk>& steps) {
  Encoder encoded;
  for (const Chunk& step : steps) encoded.text(Encoder().chunk(step).bytes());
  return list_of(encoded.bytes(), [](unsigned char byte) { return std::uint64_t{byte}; });
}

StudyKind sevens_contest() {
  std::vector<Option> options = {
      {"entries", "entries, folders of entries, exec:COMMAND bots and built-in strategies",
       entries_type(), kNoDefault, Effect::kRows, kRequired | kPositional | kNamesItems},
      {"check", "only load the entries and play 20 games", switch_type(), kNoDefault,
       Effect::kRows},
      {"games",
       "a fixed number of games for each entry (default: 1,000, and on until first place "
       "is settled)",
       count_type(1, kMostGames), kNoDefault, Effect::kExtent},
      {"max_games", "without games, the most games to play if first place is not settled",
       count_type(ContestRounds::kFewestGames, kMostGames), "200000", Effect::kExtent},
      {"tie_margin", "win rates, or means, that are shown to be this close count as a tie",
       number_type(0, 1000), "0.01", Effect::kResults, kLeavesTallies},
      {"retire", "let an entry stop playing once it is shown to be behind", switch_type(),
       kNoDefault, Effect::kRows},
      {"on_error", "whether an exception, exit or timeout puts an entry out, or loses that game",
       choice_type({"out", "forfeit"}), "out"},
      {"max_forfeits", "with forfeit, how many games an entry may lose by faults and stay in",
       count_type(0, kMostForfeits), "100", Effect::kRows},
      {"log_games", "write the table `games`, with a row for each game of each entry",
       switch_type(), kNoDefault, Effect::kRows},
      opponents_option(sevens_names()),
      confidence_option(),
      seed_option(),
  };
  return {.name = "sevens.contest",
          .summary = "Rank people's entries, all on the same deals, until first place is settled",
          .example = "playout sevens contest first farthest lanes --seed 8812736450912",
          .options = with_sevens_options(std::move(options), Effect::kResults),
          .tables = {"leaderboard", "skipped", "faults", "pairs", "games"},
          .prepare = prepare_contest,
          .label_values = [](std::vector<Setting>& settings) {
            label_strategies_beside(settings, entries_in(settings.front()).entries);
          }};
}

}  // namespace playout
