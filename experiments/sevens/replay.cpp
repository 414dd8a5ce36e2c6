#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/compare/replay_options.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/screen.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/table/text_table.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"

namespace playout {
namespace {

using sevens::Move;

/// A game played again, as a contest plays it: an illegal move is noted and replaced.
class Replay {
 public:
  /// `contestant` is the key of the option that names the contestant.
  Replay(const Settings& settings, Environment& environment, std::string_view contestant)
      : rules_(rules_from(settings)),
        print_bytes_left_(settings.count("log_bytes")),
        hands_(SevensGame(settings, environment, nullptr).hands_in(settings.count("game"))),
        engine_(rules_, settings.count("seed"), hands_) {
    const SevensRoster roster(settings, environment);
    names_ = names_by_seat(settings, roster, contestant);
    sevens::Lineup lineup;
    for (int seat = 0; seat < rules_.players; ++seat) {
      strategies_[seat] = roster.maker().prepare(names_[seat]).make(observer());
      lineup.push_back(&strategies_[seat]);
    }
    try {
      winner_ = engine_.play_one(lineup, settings.count("game")).seat();
    } catch (const BotFault& error) {
      fault_ = error.fault();
    }
  }

  void report(bool shows_table, Results& results) const {
    const std::vector<Column> hand_columns = {"seat", "strategy", "hand"};
    Table& hands = results.table("hands", hand_columns, 0);
    std::vector<Row> rows;
    for (int seat = 0; seat < rules_.players; ++seat) {
      hands.add(rows.emplace_back(Row{seat + 1, names_[seat].label, to_string(hands_[seat])}));
    }
    results.show(draw_table(hand_columns, rows) + "\n");

    const std::vector<Column> columns = turn_columns();
    Table& turns = results.table("turns", columns, 0);
    rows = turn_rows();
    for (const Row& row : rows) turns.add(row);
    std::map<std::size_t, std::string> below;
    for (const auto& [turn, printed] : prints_) below[turn] = indented(printed, "      | ");
    if (shows_table) add_tables(below, results.may_use_colour());
    results.show(with_text_below(draw_table(columns, rows), below));

    results.finding(ending());
  }

  /// Shows the first turn at which `other`, with the same deal and luck, goes another way.
  void compare(const Replay& other, Results& results) const {
    const std::vector<Row> own_rows = turn_rows();
    const std::vector<Row> other_rows = other.turn_rows();
    const std::size_t turn = std::ranges::mismatch(engine_.history(), other.engine_.history()).in1 -
                             engine_.history().begin();
    Table& table = results.table("parting", turn_columns());
    if (turn == std::min(own_rows.size(), other_rows.size())) {
      results.finding("The two strategies play this game alike.");
      return;
    }
    table.add(own_rows[turn]);
    table.add(other_rows[turn]);
    results.finding(fmt::format("They part on turn {}. With {} instead: {}", turn + 1,
                                other.names_[turn % rules_.players].label, other.ending()));
  }

 private:
  static std::vector<Column> turn_columns() {
    return {"turn", "seat", "strategy", "move", "playable", "cards_left", "note"};
  }

  std::string ending() const {
    const std::size_t turns = engine_.history().size();
    const std::size_t seat = fault_ ? turns % rules_.players : winner_;
    if (!fault_)
      return fmt::format("Seat {}, {}, wins on turn {}.", seat + 1, names_[seat].label, turns);
    return fmt::format("The game stopped: seat {}, {}, {}.", seat + 1, names_[seat].label,
                       fault_->reason);
  }

  BotObserver observer() {
    const auto on_move = [this](const std::string& illegality) {
      if (!illegality.empty()) notes_[engine_.history().size()] = "illegal: " + illegality;
    };
    const auto on_print = [this](std::string_view printed) {
      if (print_bytes_left_ > 0)
        prints_[engine_.history().size()] += printed.substr(0, print_bytes_left_);
      print_bytes_left_ -= std::min(print_bytes_left_, printed.size());
    };
    return {on_move, on_print};
  }

  std::vector<Row> turn_rows() const {
    std::vector<Row> rows;
    sevens::Game game(rules_, hands_);
    const auto add_row = [&](const std::string& move, int played, const std::string& note) {
      const int seat = game.seat();
      rows.push_back({rows.size() + 1, seat + 1, names_[seat].label, move,
                      to_string(game.playable()), game.cards_held(seat) - played, note});
    };
    for (const Move move : engine_.history()) {
      const auto note = notes_.find(rows.size());
      std::string remark = note == notes_.end() ? "" : note->second;
      if (!move && rules_.puts_out(game.passes(game.seat()) + 1))
        remark = game.is_out(game.seat()) ? "is out" : "goes out";
      add_row(sevens::to_string(move), move ? 1 : 0, remark);
      move ? game.play(*move) : game.pass();
    }
    if (fault_) add_row("", 0, fmt::format("{}: {}", to_string(fault_->kind), fault_->reason));
    return rows;
  }

  void add_tables(std::map<std::size_t, std::string>& below, bool uses_colour) const {
    sevens::Game game(rules_, hands_);
    for (std::size_t turn = 0; const Move move : engine_.history()) {
      const sevens::CardSet before = game.table();
      move ? game.play(*move) : game.pass();
      if (game.table() != before) below[turn] += draw_suits(game.table(), rules_, uses_colour);
      ++turn;
    }
  }

  /// `below` has the text to put under the lines of some turns.
  static std::string with_text_below(std::string_view drawing,
                                     const std::map<std::size_t, std::string>& below) {
    constexpr std::size_t kHeadingLines = 2;
    std::string text;
    for (std::size_t line = 0; !drawing.empty(); ++line) {
      const std::size_t length = drawing.find('\n') + 1;
      text += drawing.substr(0, length);
      drawing.remove_prefix(length);
      if (line >= kHeadingLines && below.contains(line - kHeadingLines))
        text += below.at(line - kHeadingLines);
    }
    return text;
  }

  sevens::Rules rules_;
  std::vector<StrategyName> names_;
  std::size_t print_bytes_left_;
  sevens::Hands hands_;
  /// By turn, from 0.
  std::map<std::size_t, std::string> notes_;
  std::map<std::size_t, std::string> prints_;
  std::optional<Fault> fault_;
  std::size_t winner_ = 0;
  std::array<sevens::Strategy, sevens::kMostPlayers> strategies_;
  /// Last, since bots may still print as it ends them.
  sevens::ScalarEngine engine_;
};

void replay(const Settings& settings, Environment& environment, Driver& /*driver*/,
            Results& results) {
  const Replay game(settings, environment, "strategy");
  game.report(settings.is_on("show_table"), results);
  if (settings.has("versus")) game.compare(Replay(settings, environment, "versus"), results);
}

Job prepare_replay(const Settings& settings, Environment& environment) {
  check_replay(settings, SevensRoster(settings, environment));
  return {"1 game", std::bind_front(replay, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_replay() {
  std::vector<Option> options = replay_options(sevens_names());
  append_all(options,
             {deal_option("the fixed deal of the run, if it had one"),
              {"show_table", "draw the cards on the table after each turn that changes them",
               switch_type(), kNoDefault, Effect::kRows},
              seed_option()});
  return {.name = "sevens.replay",
          .summary = "Show one game of any run, turn by turn",
          .example = "playout sevens replay --game 17 --strategy lanes --seed 1",
          .options = with_sevens_options(std::move(options)),
          .tables = {"turns", "hands", "parting"},
          .prepare = prepare_replay,
          .label_values = label_strategies};
}

}  // namespace playout
