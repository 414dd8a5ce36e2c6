#include <fmt/core.h>

#include "experiments/compare/replay_options.hpp"
#include "experiments/game/options.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/game/user_game.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {
namespace {

/// A game played again.
class GameReplay {
 public:
  /// `contestant` is the key of the option that names the contestant.
  GameReplay(const Settings& settings, const Roster& roster, const UserGame& game,
             std::string_view contestant)
      : names_(names_by_seat(settings, roster, contestant)) {
    const auto strategies =
        list_of(names_, [&](const StrategyName& name) { return roster.game().make(name); });
    const auto players =
        list_of(strategies, [](const AnyStrategy& any) { return std::any_cast<Player>(&any); });
    transcript_ = game.rulebook().make_referee()->replay(players, settings.count("game"), nullptr);
  }

  void report(Results& results) const {
    std::vector<Row> rows;
    Table& table = results.table("turns", columns(), 0);
    while (rows.size() < transcript_.turns.size()) table.add(rows.emplace_back(row(rows.size())));

    // A view stands above its turn's line, and what was printed below it.
    constexpr std::size_t kHeadingLines = 2;
    const std::string drawing = draw_table(columns(), rows);
    std::string text;
    for (std::size_t line = 0, start = 0; start < drawing.size(); ++line) {
      const std::size_t end = drawing.find('\n', start) + 1;
      const Transcript::Turn turn =
          line < kHeadingLines ? Transcript::Turn() : transcript_.turns.at(line - kHeadingLines);
      text += indented(turn.view, "      ") + drawing.substr(start, end - start) +
              indented(turn.printed, "      | ");
      start = end;
    }
    results.show(text + (transcript_.fault ? indented(transcript_.fault->output, "  ")
                                           : indented(transcript_.last_view, "      ")));
    if (!transcript_.fault) report_scores(results);
    results.finding(ending());
  }

  /// Shows the first turn at which `other`, with the same deal and luck, goes another way.
  void compare(const GameReplay& other, Results& results) const {
    const auto& own = transcript_.turns;
    const auto [here, there] = std::ranges::mismatch(
        own, other.transcript_.turns, {}, &Transcript::Turn::move, &Transcript::Turn::move);
    Table& table = results.table("parting", columns());
    if (here == own.end() || there == other.transcript_.turns.end()) {
      results.finding("The two strategies play this game alike.");
      return;
    }
    const std::size_t turn = here - own.begin();
    table.add(row(turn));
    table.add(other.row(turn));
    results.finding(fmt::format("They part on turn {}. With {} instead: {}", turn + 1,
                                other.names_[there->seat].label, other.ending()));
  }

 private:
  static std::vector<Column> columns() {
    return {"turn", "seat", "strategy", "move", "legal", hidden("view")};
  }

  Row row(std::size_t number) const {
    const Transcript::Turn& turn = transcript_.turns[number];
    return {number + 1, turn.seat + 1,          names_[turn.seat].label,
            turn.move,  join(turn.legal, ", "), turn.view};
  }

  bool is_among_winners(std::size_t seat) const {
    return (transcript_.ending.winners.front() >> seat & 1) != 0;
  }

  void report_scores(Results& results) const {
    Table& table = results.table("scores", {"seat", "strategy", "score", "won"});
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
      table.add({seat + 1, names_[seat].label,
                 static_cast<double>(transcript_.ending.scores[seat]) / game::detail::kScoreUnit,
                 is_among_winners(seat)});
    }
  }

  std::string ending() const {
    if (transcript_.fault) return fmt::format("The game stopped: {}.", transcript_.fault->what());
    const std::string turns = counted(std::ssize(transcript_.turns), "turn");
    if (transcript_.ending.winners.front() == game::detail::kUnfinished)
      return fmt::format("The game was stopped after {} (--max-turns), as a draw.", turns);
    std::vector<std::string> winners;
    for (std::size_t seat = 0; seat < names_.size(); ++seat) {
      if (is_among_winners(seat))
        winners.push_back(fmt::format("seat {}, {}", seat + 1, names_[seat].label));
    }
    if (winners.empty()) return fmt::format("After {}, nobody has won.", turns);
    return fmt::format("After {}, the {} {}.", turns,
                       winners.size() == 1 ? "winner is" : "win is shared by",
                       join(winners, ", and "));
  }

  std::vector<StrategyName> names_;
  Transcript transcript_;
};

void replay_game(const Settings& settings, Environment& environment, Driver& /*driver*/,
                 Results& results) {
  const auto game = std::make_shared<UserGame>(settings, environment);
  const Roster roster(game, settings, environment);
  const GameReplay replay(settings, roster, *game, "strategy");
  replay.report(results);
  if (settings.has("versus")) replay.compare({settings, roster, *game, "versus"}, results);
}

Job prepare_game_replay(const Settings& settings, Environment& environment) {
  check_replay(settings,
               {std::make_shared<UserGame>(settings, environment), settings, environment});
  return {"1 game", std::bind_front(replay_game, settings, std::ref(environment))};
}

}  // namespace

StudyKind game_replay() {
  std::vector<Option> options = replay_options(user_game_names());
  options.push_back(seed_option());
  append_all(options, user_game_options());
  return {.name = "game.replay",
          .summary = "Show one game of any run, turn by turn",
          .example =
              "playout game new mine.py\nplayout game replay mine.py --game 17 --strategy careful",
          .options = std::move(options),
          .tables = {"turns", "scores", "parting"},
          .prepare = prepare_game_replay,
          .label_values = label_strategies};
}

}  // namespace playout
