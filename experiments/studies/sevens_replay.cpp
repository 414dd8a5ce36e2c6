#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/bot_player.hpp"
#include "experiments/bots/fault.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/study.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"

namespace playout {
namespace {

using sevens::Move;

std::vector<std::string> names_by_seat(const Settings& settings) {
  const int players = rules_from(settings).players;
  if (settings.has("seat")) {
    // run.toml spells out the defaults too, so only another value is a contradiction.
    for (const char* const key : {"strategy", "opponents"}) {
      if (settings.text(key) != "random") {
        settings.refuse(key, "--seat already names every seat's strategy; leave one of them out");
      }
    }
    const std::vector<std::string>& names = settings.list("seat");
    if (std::ssize(names) == players) return names;
    settings.refuse("seat", fmt::format("names {} strategies for {} players; name one for each",
                                        names.size(), players));
  }
  std::vector<std::string> names = opponent_names_from(settings);
  names.insert(names.begin(), settings.text("strategy"));
  const auto seat = static_cast<int>(settings.count("game") % players);
  std::ranges::rotate(names, names.end() - seat);
  return names;
}

sevens::Hands hands_from(const Settings& settings) {
  if (settings.has("deal")) return deal_from(settings).hands;
  return deal(rules_from(settings), game_key(settings.count("seed"), settings.count("game")));
}

/// A game played again, as a contest plays it: an illegal move is noted and replaced.
class Replay {
 public:
  explicit Replay(const Settings& settings)
      : rules_(rules_from(settings)),
        names_(names_by_seat(settings)),
        labels_(strategy_labels(names_)),
        room_(settings.count("log_bytes")),
        hands_(hands_from(settings)),
        engine_(rules_, settings.count("seed"), hands_) {
    const BotOptions options = bot_options_from(settings);
    sevens::Lineup lineup;
    for (int seat = 0; seat < rules_.players; ++seat) {
      strategies_[seat] = strategy_for(seat, options);
      lineup.push_back(&strategies_[seat]);
    }
    try {
      engine_.play_one(lineup, settings.count("game"));
    } catch (const BotFault& error) {
      fault_ = error.fault();
    }
  }

  void report(Results& results) const {
    const std::vector<Column> hand_columns = {"seat", "strategy", "hand"};
    Table& hands = results.table("hands", hand_columns, 0);
    std::vector<Row> rows;
    for (int seat = 0; seat < rules_.players; ++seat) {
      hands.add(rows.emplace_back(Row{seat + 1, labels_[seat], to_string(hands_[seat])}));
    }
    results.show(draw_table(hand_columns, rows) + "\n");

    const std::vector<Column> columns = {"turn",     "seat",       "strategy", "move",
                                         "playable", "cards_left", "note"};
    Table& turns = results.table("turns", columns, 0);
    rows = turn_rows();
    for (const Row& row : rows) turns.add(row);
    results.show(with_prints(draw_table(columns, rows)));

    const std::size_t seat = (rows.size() - 1) % rules_.players;
    results.finding(fault_ ? fmt::format("The game stopped: seat {}, {}, {}.", seat + 1,
                                         labels_[seat], fault_->reason)
                           : fmt::format("Seat {}, {}, wins on turn {}.", seat + 1, labels_[seat],
                                         rows.size()));
  }

 private:
  sevens::Strategy strategy_for(int seat, const BotOptions& options) {
    if (!names_bot(names_[seat])) return make_strategy(names_[seat], rules_);
    const auto judge = [this](const std::string& illegality) {
      if (!illegality.empty()) notes_[engine_.history().size()] = "illegal: " + illegality;
    };
    const auto hear = [this](std::string_view printed) {
      if (room_ > 0) prints_[engine_.history().size()] += printed.substr(0, room_);
      room_ -= std::min(room_, printed.size());
    };
    return bot_strategy(std::make_shared<Bot>(names_[seat], labels_[seat], options), {judge, hear});
  }

  std::vector<Row> turn_rows() const {
    std::vector<Row> rows;
    sevens::Game game(rules_, hands_);
    const auto add_row = [&](const std::string& move, int played, const std::string& note) {
      const int seat = game.seat();
      rows.push_back({rows.size() + 1, seat + 1, labels_[seat], move, to_string(game.playable()),
                      game.hand(seat).size() - played, note});
    };
    for (const Move move : engine_.history()) {
      const auto note = notes_.find(rows.size());
      add_row(move ? to_string(*move) : "pass", move ? 1 : 0,
              note == notes_.end() ? "" : note->second);
      move ? game.play(*move) : game.pass();
    }
    if (fault_) add_row("", 0, fmt::format("{}: {}", to_string(fault_->kind), fault_->reason));
    return rows;
  }

  /// Puts what a bot printed during a turn below that turn's line.
  std::string with_prints(std::string_view drawing) const {
    constexpr std::size_t kHeadingLines = 2;
    std::string text;
    for (std::size_t line = 0; !drawing.empty(); ++line) {
      const std::size_t length = drawing.find('\n') + 1;
      text += drawing.substr(0, length);
      drawing.remove_prefix(length);
      const auto printed =
          line < kHeadingLines ? prints_.end() : prints_.find(line - kHeadingLines);
      if (printed != prints_.end()) text += indented(printed->second, "      | ");
    }
    return text;
  }

  sevens::Rules rules_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;
  /// For more prints, in bytes.
  std::size_t room_;
  sevens::Hands hands_;
  /// By turn, from 0.
  std::map<std::size_t, std::string> notes_;
  std::map<std::size_t, std::string> prints_;
  std::optional<Fault> fault_;
  std::array<sevens::Strategy, sevens::kMostPlayers> strategies_;
  /// Last, since bots may still print as it ends them.
  sevens::ScalarEngine engine_;
};

Job prepare(const Settings& settings) {
  for (const std::string& name : names_by_seat(settings)) {
    make_strategy(name, rules_from(settings), bot_options_from(settings));
  }
  return {"1 game", [settings](Driver&, Results& results) { Replay(settings).report(results); }};
}

}  // namespace

StudyKind sevens_replay() {
  std::vector<Option> options = {
      {.name = "game",
       .help = "the game's number in its run, from 0",
       .type = count_type(0, UINT64_MAX),
       .required = true},
      {"strategy", "the contestant, who has seat `game % players + 1`", strategy_type(), "random",
       Effect::kRows},
      opponents_option(),
      {.name = "seat",
       .help = "in place of strategy and opponents, each seat's strategy in order; may be repeated",
       .type = strategy_list_type(),
       .effect = Effect::kRows},
      deal_option("the fixed deal of the run, if it had one"),
      seed_option(),
  };
  return {.name = "sevens.replay",
          .summary = "Show one game of any run, turn by turn",
          .example = "playout sevens replay --game 17 --strategy lanes --seed 1",
          .options = with_bot_options(with_rule_options(std::move(options))),
          .tables = {"turns", "hands"},
          .prepare = prepare};
}

}  // namespace playout
