// The Rulebook for a C++ game. The turn loop is compiled with the user's file, and this code calls
// it.
#include <cmath>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/game/cpp_module.hpp"
#include "experiments/game/cpp_state.hpp"
#include "experiments/game/crash_notice.hpp"
#include "experiments/plugins/source_files.hpp"
#include "sim/stream.hpp"

namespace playout {
namespace {

using compiled_game::State;

/// The type of `Player::prepared` in a C++ game.
struct CppPlayer {
  /// The module that defines the strategy. It is the first member, so that it outlives the
  /// strategy.
  CppModule home;
  std::unique_ptr<compiled_game::Strategy> strategy;
  ParameterList parameters;
  std::vector<float> exploration;
  compiled_game::Player player;
};

struct CppRulebook final : Rulebook {
  CppRulebook(GameSetup given, Environment& outside)
      : setup(std::move(given)), environment(outside), own(CppModule::of(setup.code, outside)) {
    fresh = construct();
  }

  std::unique_ptr<State> construct(int* seats_out = nullptr) const;
  std::shared_ptr<CppPlayer> make_strategy(const Player& player) const;

  Facts facts() const override {
    int seats = 0;
    construct(&seats);
    return {seats, own.module->has_start, own.module->has_hide, own.module->has_won};
  }
  std::vector<std::string> strategies_in(const UserCode& code) override;
  ParameterList parameters_of(const Player& player) override {
    return make_strategy(player)->parameters;
  }
  void prepare(Player& player) override;
  std::unique_ptr<Referee> make_referee() const override;

  GameSetup setup;
  Environment& environment;
  CppModule own;
  std::unique_ptr<State> fresh;
};

class CppReferee final : public Referee, compiled_game::Batch, game::Measures {
 public:
  explicit CppReferee(const CppRulebook& rulebook) : rulebook_(rulebook), setup_(rulebook.setup) {
    seats = rulebook.facts().seats;
    max_turns = setup_.max_turns;
    plays_for_score = setup_.plays_for_score;
  }

  void play(Players lineup, Games games, Endings& endings) override {
    const Table& table = table_for(lineup);
    lineup_ = lineup;
    keys_.resize(games.count);
    for (std::size_t i = 0; i < games.count; ++i) keys_[i] = game_key(setup_.seed, games[i]);
    endings.winners.resize(games.count);
    endings.scores.assign(games.count * seats, 0);
    endings.clear_extra(games.count);
    endings_ = &endings;
    measured_in_.clear();
    measures = endings.extra == Endings::Extra::kProfile ? this : nullptr;
    is_watched = is_replaying_ || endings.extra == Endings::Extra::kMoves;
    players = table.players.data();
    keys = keys_.data();
    count = games.count;
    winners = endings.winners.data();
    scores = endings.scores.data();
    try {
      guarded<GameFault>(table.files, [&] {
        const CrashNotice notice(table.files, onlooker_ == nullptr ? &table.replay : nullptr, games,
                                 &current);
        rulebook_.own.module->play(*rulebook_.fresh, *this);
      });
    } catch (GameFault& fault) {
      fault.game = games[current];
      throw;
    }
  }

  Transcript replay(Players lineup, std::uint64_t game, Onlooker* onlooker) override {
    onlooker_ = onlooker;
    transcript_ = {};
    is_replaying_ = true;
    try {
      play(lineup, {game, 1}, transcript_.ending);
      // `before_turn` also added the final position, in which nobody moves.
      transcript_.turns.pop_back();
    } catch (const GameFault& fault) {
      transcript_.fault = fault;
    }
    is_replaying_ = false;
    return transcript_;
  }

  std::unique_ptr<GameState> new_game(std::uint64_t seed) override {
    std::unique_ptr<State> state = rulebook_.construct();
    game::Luck luck(seed);
    guarded<GameFault>(setup_.code.shown(), [&] { state->start(luck); });
    return std::make_unique<CppState>(std::move(state), setup_.code, seats);
  }

 private:
  /// The data for one line-up, which is computed once and cached.
  struct Table {
    std::vector<compiled_game::Player> players;
    std::string files;
    std::string replay;
  };

  const Table& table_for(Players lineup) {
    const auto [known, is_new] = tables_.try_emplace(list_of(lineup, &Player::prepared));
    Table& table = known->second;
    if (!is_new) return table;
    std::vector<std::string> files = {setup_.code.shown()};
    for (const Player* const player : lineup) {
      table.players.push_back(static_cast<const CppPlayer*>(player->prepared.get())->player);
      if (player->kind == Player::Kind::kUsers && !contains(files, player->code.shown()))
        files.push_back(player->code.shown());
    }
    table.files = join(files, " or ");
    table.replay = replay_command(setup_, lineup);
    return table;
  }

  void refuse_seat(int seat) const override {
    throw GameFault::bad_seat(setup_.code, std::to_string(seat), seats);
  }
  void refuse_move(const State& state, int move) const override {
    const auto with_name = [&](int legal) {
      const std::string name = text_from(&State::name, state, legal);
      return std::to_string(legal) + (name.empty() ? "" : " (" + name + ")");
    };
    throw GameFault::illegal_move(*lineup_[state.seat()], std::to_string(move),
                                  list_of(moves_in(state), with_name));
  }
  void refuse_score(int seat, double score) const override {
    throw GameFault::bad_score(setup_.code, seat, fmt::format("{}", score));
  }

  void count_turn(int choices) override {
    GameCounts& counts = endings_->counts[current];
    ++counts.turns;
    counts.choices += choices;
    counts.forced += choices == 1 ? 1 : 0;
  }

  void add(const char* name, double value) override {
    const auto refuse = [&](const std::string& cause) {
      throw GameFault(
          fmt::format("{}: measures() gave {} {}", setup_.code.shown(), quote(name), cause));
    };
    if (!(std::abs(value) <= compiled_game::kLargestScore))
      refuse(fmt::format("the value {}; it must be a number from -100,000 to 100,000", value));
    if (std::exchange(measured_in_[name], current + 1) == current + 1) refuse("twice in one game");
    endings_->measures[name].add(std::int64_t{std::llround(value * BatchProfile::kUnit)});
  }

  void before_turn(const State& state) override {
    if (!is_replaying_) return;
    Transcript::Turn turn{.legal = move_names(state)};
    if (!turn.legal.empty()) turn.seat = state.seat();
    if (turn.seat < 0 || turn.seat >= seats) refuse_seat(turn.seat);
    turn.view = text_from(&State::show, state, turn.seat);
    transcript_.last_view =
        text_from(&State::show, state, onlooker_ == nullptr ? 0 : onlooker_->seat());
    transcript_.turns.push_back(std::move(turn));
  }
  void after_choice(const State& state, int move) override {
    if (is_replaying_) {
      transcript_.turns.back().move = move_name(state, move);
      if (onlooker_ != nullptr) onlooker_->after_choice(transcript_.turns.back());
      return;
    }
    const int seat = state.seat();
    endings_->add_move(current, seat, moves_in(state).size(), move_name(state, move),
                       text_from(&State::show, state, seat));
  }
  int ask_person(const State& state, const game::Moves& legal, int turns_left,
                 game::Luck& luck) override {
    const auto search = [&]() -> std::size_t {
      const int best = guarded<GameFault>(
          setup_.code.shown(), [&] { return state.best_move(legal, turns_left, *this, luck); });
      return std::ranges::find(legal, best) - legal.begin();
    };
    return legal[static_cast<int>(onlooker_->choose(transcript_.turns.back(), search))];
  }

  const CppRulebook& rulebook_;
  const GameSetup& setup_;
  std::map<std::vector<std::shared_ptr<const void>>, Table> tables_;
  Players lineup_;
  std::vector<std::uint64_t> keys_;
  Endings* endings_ = nullptr;
  /// For each of the game's measures, 1 + the index of the last game that gave it. This detects a
  /// measure that is given twice.
  std::map<std::string, std::size_t> measured_in_;
  bool is_replaying_ = false;
  Transcript transcript_;
  Onlooker* onlooker_ = nullptr;
};

std::unique_ptr<State> CppRulebook::construct(int* seats_out) const {
  CppValues values(setup.rules, &setup);
  std::unique_ptr<State> state(
      guarded<InputError>(setup.code.shown(), [&] { return own.module->make_game(values); }));
  if (values.seats == 0) {
    throw InputError(setup.code.shown() + " doesn't say how many seats it has; call " +
                     "setup.players(least, most) in its constructor");
  }
  setup.rule_values(values.asked);
  if (seats_out != nullptr) *seats_out = values.seats;
  return state;
}

std::vector<std::string> CppRulebook::strategies_in(const UserCode& code) {
  if (code.name == setup.code.name) return own.strategies;
  if (!cpp_files_of(code.name).contains(std::filesystem::weakly_canonical(setup.code.name))) {
    throw InputError(
        fmt::format("{} must include the game, as in #include \"{}\", and end with "
                    "PLAYOUT_GAME(Game, Strategy)",
                    code.shown(), setup.code.shown()));
  }
  const CppModule other = CppModule::of(code, environment);
  if (split(other.module->names, ",").front() == split(own.module->names, ",").front())
    return other.strategies;
  throw InputError(fmt::format("the PLAYOUT_GAME of {} must start with the same game as that of {}",
                               code.shown(), setup.code.shown()));
}

std::shared_ptr<CppPlayer> CppRulebook::make_strategy(const Player& player) const {
  auto made = std::make_shared<CppPlayer>(CppModule::of(player.code, environment));
  const std::vector<std::string>& names = made->home.strategies;
  const auto place = static_cast<int>(std::ranges::find(names, player.strategy) - names.begin());
  CppValues values(player.name.parameters, nullptr);
  made->strategy.reset(at_place(printable(player.name.label), [&] {
    return guarded<InputError>(player.code.shown(),
                               [&] { return made->home.module->make_strategy(place, values); });
  }));
  made->parameters = values.asked;
  made->player = {made->home.module == own.module ? place : compiled_game::Player::kOfAnotherFile,
                  made->strategy.get()};
  return made;
}

void CppRulebook::prepare(Player& player) {
  const std::shared_ptr<CppPlayer> made =
      player.kind == Player::Kind::kUsers ? make_strategy(player) : std::make_shared<CppPlayer>();
  if (player.kind == Player::Kind::kSearch) {
    for (int visits = 0; visits <= player.iterations; ++visits) {
      made->exploration.push_back(
          static_cast<float>(player.exploration * std::sqrt(std::log(std::max(visits, 1)))));
    }
    made->player = {
        .kind = player.is_person ? compiled_game::Player::kPerson : compiled_game::Player::kSearch,
        .iterations = player.iterations,
        .exploration = made->exploration.data()};
  }
  player.prepared = made;
}

std::unique_ptr<Referee> CppRulebook::make_referee() const {
  return std::make_unique<CppReferee>(*this);
}

}  // namespace

std::unique_ptr<Rulebook> cpp_rulebook(const GameSetup& setup, Environment& environment) {
  return std::make_unique<CppRulebook>(setup, environment);
}

}  // namespace playout
