// The Rulebook for a Python game. It sends requests to worker processes.
#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/game/python_worker.hpp"

namespace playout {
namespace {

/// The data that all the referees of one rulebook share.
struct PythonGame {
  GameSetup setup;
  std::string python;
  Cancellation cancellation;
  /// The setup as JSON, which `make_rules` in playout_game.py reads.
  std::string rules;
  Rulebook::Facts facts;
};

class PythonReferee : public Referee {
 public:
  explicit PythonReferee(const PythonGame& game)
      : game_(game), worker_(game.setup.code, game.python, game.cancellation) {}

  void play(Players players, Games games, Endings& endings) override {
    Json request = request_for("play", players);
    request.update({{"first", games.first}, {"count", games.count}, {"stride", games.stride}});
    request["extra"] = endings.extra;
    const Json reply = ask(request, players);
    read_endings(reply, endings);
    endings.clear_extra(games.count);
    for (std::size_t i = 0; i < endings.counts.size(); ++i) {
      const Json& game = reply["extra"][i];
      endings.counts[i] = {game[0], game[1], game[2]};
      for (const auto& [name, value] : game[3].items())
        endings.measures[name].add(value.get<std::int64_t>());
    }
    for (std::size_t i = 0; i < endings.moves.size(); ++i) {
      for (const Json& turn : reply["extra"][i])
        endings.add_move(i, turn[0], turn[1], turn[2].get<std::string>(),
                         turn[3].get<std::string>());
    }
  }

  Transcript replay(Players players, std::uint64_t game, Onlooker* onlooker) override {
    Transcript transcript;
    // What is printed before the first turn goes with that turn.
    std::string printed;
    const auto keep_printed = [&] {
      printed += worker_.printed();
      if (!transcript.turns.empty()) transcript.turns.back().printed += std::exchange(printed, "");
    };
    try {
      Json event = request_for("replay", players);
      event.update({{"game", game}, {"viewer", onlooker == nullptr ? 0 : onlooker->seat()}});
      const auto search = [&]() -> std::size_t { return ask({}, players).at("hint"); };
      Json answer;
      for (event = ask(event, players); !event.contains("winners");
           event = ask(std::exchange(answer, {}), players)) {
        keep_printed();
        if (event.contains("legal")) {
          transcript.turns.push_back({event["seat"], event["view"], event["legal"]});
        } else if (event.contains("asks_person")) {
          answer["place"] = onlooker->choose(transcript.turns.back(), search);
        } else if (event.contains("move")) {
          transcript.turns.back().move = event["move"];
          if (onlooker != nullptr) onlooker->after_choice(transcript.turns.back());
        } else {
          transcript.last_view = event["view"];
        }
      }
      keep_printed();
      read_endings(event, transcript.ending);
    } catch (const GameFault& fault) {
      transcript.fault = fault;
    }
    return transcript;
  }

  std::unique_ptr<GameState> new_game(std::uint64_t luck) override {
    auto state = std::make_unique<State>(*this);
    state->ask("new_game",
               {{"setup", game_.rules}, {"luck", luck}, {"forget", std::exchange(unused_, {})}});
    return state;
  }

 private:
  /// A handle to a game that lives in the worker process, which knows it by a number.
  class State : public GameState {
   public:
    explicit State(PythonReferee& referee) : referee_(referee), number_(referee.states_++) {}
    ~State() override { referee_.unused_.push_back(number_); }

    Json ask(const char* type, Json request) const {
      request.update({{"type", type}, {"state", number_}});
      return referee_.ask(request, {});
    }
    Snapshot look() const override {
      const Json look = ask("look", {{"setup", referee_.game_.rules}});
      return {look["seat"], look["moves"], look["views"], look["scores"], look["winners"]};
    }
    std::unique_ptr<GameState> copy() const override {
      auto other = std::make_unique<State>(referee_);
      ask("copy", {{"to", other->number_}});
      return other;
    }
    void play(std::size_t move, std::uint64_t luck) override {
      ask("move", {{"place", move}, {"luck", luck}});
    }
    void hide(int seat, std::uint64_t luck) override {
      ask("hide", {{"seat", seat}, {"luck", luck}});
    }

   private:
    PythonReferee& referee_;
    std::uint64_t number_;
  };

  static void read_endings(const Json& reply, Endings& endings) {
    reply["winners"].get_to(endings.winners);
    reply["scores"].get_to(endings.scores);
  }

  Json request_for(const char* type, Players players) {
    const Json seats = list_of(players, [&](const Player* player) -> Json {
      if (player->kind == Player::Kind::kRandom) return Json::object();
      if (player->kind == Player::Kind::kSearch)
        return {{"iterations", player->iterations},
                {"exploration", player->exploration},
                {"is_person", player->is_person}};
      worker_.load(player->code);
      return {{"code", player->code.name},
              {"strategy", player->strategy},
              {"values", to_json(player->values)}};
    });
    return {{"type", type}, {"setup", game_.rules}, {"players", ascii_json_text(seats)}};
  }

  Json ask(const Json& request, Players players) {
    Json reply = worker_.ask(request, game_.setup.move_time);
    if (!reply.contains("fault")) return reply;
    const UserCode place{reply["place"]};
    if (reply.contains("seat"))
      throw worker_.located(GameFault::bad_seat(place, reply["seat"], game_.facts.seats));
    if (reply.contains("score"))
      throw worker_.located(GameFault::bad_score(place, reply["of"], reply["score"]));
    const GameFault illegal =
        GameFault::illegal_move(*players[reply["of"]], reply["move"], reply["legal"]);
    throw worker_.located(GameFault(place.shown() + ": " + illegal.what()));
  }

  const PythonGame& game_;
  GameWorker worker_;
  std::uint64_t states_ = 0;
  std::vector<std::uint64_t> unused_;
};

/// The worker that describes games and strategies. A run keeps one, whatever the size of its grid.
struct Describer {
  std::string key;
  std::optional<GameWorker> worker;
};

class PythonRulebook : public Rulebook {
 public:
  PythonRulebook(const GameSetup& setup, Environment& environment)
      : game_{setup, environment.pythons().find("numpy", setup.python).path,
              environment.cancellation()},
        cache_(environment.cache()) {
    const Json rules = describe(setup.code, {{"type", "rules"}});
    game_.rules = json_text({{"rules", to_json(setup.rule_values(
                                           parameters_from_json(json_text(rules["parameters"]))))},
                             {"players", setup.players.value_or(0)},
                             {"seed", setup.seed},
                             {"max_turns", setup.max_turns},
                             {"plays_for_score", setup.plays_for_score}});
    const Json facts = describe(setup.code, {{"type", "facts"}, {"setup", game_.rules}})["facts"];
    game_.facts = {facts[0], facts[1], facts[2], facts[3]};
    setup.check_players(game_.facts.seats, game_.facts.seats);
  }

  Facts facts() const override { return game_.facts; }

  std::vector<std::string> strategies_in(const UserCode& code) override {
    return describe(code, {{"type", "strategies"}, {"code", code.name}})["names"];
  }

  ParameterList parameters_of(const Player& player) override {
    const Json request = {
        {"type", "parameters"}, {"code", player.code.name}, {"strategy", player.strategy}};
    return parameters_from_json(json_text(describe(player.code, request)["parameters"]));
  }

  std::unique_ptr<Referee> make_referee() const override {
    return std::make_unique<PythonReferee>(game_);
  }

 private:
  Json describe(const UserCode& code, const Json& request) try {
    auto& [key, worker] = cache_->get<Describer>();
    if (const std::string own = game_.python + " " + game_.setup.code.name; key != own) {
      key.clear();
      worker.emplace(game_.setup.code, game_.python, game_.cancellation);
      key = own;
    }
    worker->load(code);
    return worker->ask(request, game_.setup.move_time);
  } catch (const GameFault& fault) {
    throw InputError(fault.with_output());
  }

  PythonGame game_;
  std::shared_ptr<Stash> cache_;
};

}  // namespace

std::unique_ptr<Rulebook> python_rulebook(const GameSetup& setup, Environment& environment) {
  return std::make_unique<PythonRulebook>(setup, environment);
}

}  // namespace playout
