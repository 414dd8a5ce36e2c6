#include "experiments/game/user_game.hpp"

#include <bit>

#include <fmt/core.h>

#include "experiments/compare/trial_log.hpp"
#include "experiments/game/options.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/run/packed_rows.hpp"
#include "sim/game/playout/game_members.hpp"

namespace playout {
namespace {

using game::detail::kScoreUnit;
using game::detail::kShares;
using game::detail::kUnfinished;
using game::detail::Winners;

/// Indices into `Scoring::measures`.
enum UserMeasure : std::uint8_t { kShare, kSoleWin, kDraw, kStopped, kScore };

/// A game's record has the winners in this many low bits, and the score in the bits above.
constexpr int kWinnerBits = 16;
constexpr std::int64_t kMostIterations = 1'000'000;

const ParameterList& search_parameters() {
  static const ParameterList parameters = {{"iterations", Parameter::Type::kWhole, "1000"},
                                           {"exploration", Parameter::Type::kNumber, "0.7"}};
  return parameters;
}

bool is_cpp(const UserCode& code) {
  return !code.pickled && file_kind_of(code.name) == FileKind::kCpp;
}

/// How a game ended for one seat.
struct SeatResult {
  SeatResult(int seat, Winners winners, const Rulebook::Facts& facts)
      : shares(game::detail::shares_of(seat, winners, facts.seats, facts.has_won)),
        is_stopped(winners == kUnfinished),
        is_sole_win(shares == kShares && !is_stopped),
        is_draw(is_stopped || (facts.has_won ? winners == 0 : shares > 0 && shares < kShares)) {}

  std::uint16_t shares;
  bool is_stopped;
  bool is_sole_win;
  bool is_draw;
};

class UserEngine : public Engine {
 public:
  explicit UserEngine(const UserGame& game)
      : game_(game), referee_(game.rulebook().make_referee()), seat_results_(game.seats()) {
    for (int seat = 0; seat < game.seats(); ++seat) {
      for (Winners winners = 0; winners <= kUnfinished; ++winners)
        seat_results_[seat].emplace_back(seat, winners, game.facts());
    }
  }

  void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats, Detail detail,
            std::span<Outcomes> outcomes) override {
    endings_.extra = detail == Detail::kMoves ? Endings::Extra::kMoves : Endings::Extra::kNothing;
    auto next = outcomes.begin();
    for (const Lineup& lineup : lineups) {
      play_lineup(lineup, games);
      for (const int seat : seats) fill(seat, detail, *next++);
    }
  }

  void profile(const Lineup& lineup, Games games, BatchProfile& profile) override {
    endings_.extra = Endings::Extra::kProfile;
    play_lineup(lineup, games);
    profile.games.swap(endings_.counts);
    profile.own_measures.swap(endings_.measures);
    profile.seats.resize(game_.seats());
    for (int seat = 0; seat < game_.seats(); ++seat) {
      fill(seat, Detail::kScoredMeasures, profile.seats[seat]);
      for (std::size_t i = 0; i < games.count; ++i) {
        const SeatResult result = seat_results_[seat][endings_.winners[i]];
        profile.games[i].is_draw |= result.is_draw;
        profile.games[i].is_unfinished = result.is_stopped;
      }
    }
  }

 private:
  void play_lineup(const Lineup& lineup, Games games) {
    const auto players = list_of(lineup, [](auto* any) { return std::any_cast<Player>(any); });
    try {
      referee_->play(players, games, endings_);
    } catch (const GameFault& fault) {
      throw game_.explained(fault, players);
    }
  }

  template <class Value>
  Value* values_of(UserMeasure measure, Outcomes& outcomes) const {
    std::vector<Value>& values = vector_in<Value>(outcomes.measures[measure]);
    values.resize(endings_.winners.size());
    return values.data();
  }

  void fill(int seat, Detail detail, Outcomes& outcomes) const {
    const std::size_t count = endings_.winners.size();
    outcomes.measures.resize(kScore + 1);
    auto* const shares = values_of<std::uint16_t>(kShare, outcomes);
    auto* const sole_wins = values_of<Flag>(kSoleWin, outcomes);
    auto* const draws = values_of<Flag>(kDraw, outcomes);
    auto* const stopped = values_of<Flag>(kStopped, outcomes);
    const SeatResult* const seat_results = seat_results_[seat].data();
    const Winners* const winners = endings_.winners.data();
    for (std::size_t i = 0; i < count; ++i) {
      const SeatResult result = seat_results[winners[i]];
      shares[i] = result.shares;
      sole_wins[i] = static_cast<Flag>(result.is_sole_win);
      draws[i] = static_cast<Flag>(result.is_draw);
      stopped[i] = static_cast<Flag>(result.is_stopped);
    }
    const std::int64_t* const scores = &endings_.scores[seat * count];
    std::copy_n(scores, count, values_of<std::int64_t>(kScore, outcomes));
    outcomes.moves = endings_.moves;
    outcomes.records.clear();
    for (std::size_t i = 0; detail >= Detail::kRecords && i < count; ++i)
      outcomes.records.push_back(static_cast<std::uint64_t>(scores[i]) << kWinnerBits | winners[i]);
  }

  const UserGame& game_;
  std::unique_ptr<Referee> referee_;
  /// By seat, and then by Winners.
  std::vector<std::vector<SeatResult>> seat_results_;
  Endings endings_;
};

std::shared_ptr<Game> open_user_game(const Settings& settings, Environment& environment,
                                     const Results* results) {
  auto game = std::make_shared<UserGame>(settings, environment);
  const bool always_wins = game->seats() == 1 && !game->facts().has_won;
  if (results != nullptr && always_wins && !game->setup().plays_for_score)
    results->warning(
        "a solo player always has the best score; give --objective score, or define won");
  return game;
}

}  // namespace

UserGame::UserGame(const Settings& settings, Environment& environment)
    : setup_(setup_from(settings)),
      rulebook_((is_cpp(setup_.code) ? cpp_rulebook : python_rulebook)(setup_, environment)),
      facts_(rulebook_->facts()) {
  for (const std::string& name : rulebook_->strategies_in(setup_.code)) {
    if (!contains(std::array{"random", "mcts", "self"}, lower_case(name))) continue;
    throw InputError(fmt::format("{} has a strategy {}, but that name is reserved; rename it",
                                 setup_.code.shown(), quote(name)));
  }
}

Scoring UserGame::scoring() const {
  Scoring scoring{
      .measures = {{.name = "win", .unit = kShares},
                   {.name = "sole_win"},
                   {.name = "draw", .column = "draws", .is_count = true, .is_by_seat = true},
                   {.name = "unfinished",
                    .column = hidden("unfinished"),
                    .is_count = true,
                    .is_by_seat = true,
                    .warning =
                        fmt::format("were stopped after {} (--max-turns), and count as draws",
                                    counted(setup_.max_turns, "turn"))},
                   {.name = "score",
                    .column = {"mean_score", setup_.plays_for_score ? Look::kHidden : Look::kPlain},
                    .unit = kScoreUnit,
                    .is_by_seat = true}},
      .sole_win = kSoleWin};
  if (!setup_.plays_for_score) return scoring;
  scoring.objective = kScore;
  scoring.verb = "scores";
  scoring.best_verb = "scores most";
  return scoring;
}

const NameReader& UserGame::names() const { return user_game_names(); }

Player UserGame::find(const StrategyName& name) const {
  const auto* const source = name.as<UserSource>();
  if (source == nullptr)
    throw InputError(quote(name.label) +
                     " is not a strategy; a strategy takes (game, moves, luck)");
  const bool is_own = source->code.name.empty();
  if (is_own && source->strategy == "random") return {Player::Kind::kRandom, name};
  if (is_own && source->strategy == "mcts") return {Player::Kind::kSearch, name};

  Player player{.kind = Player::Kind::kUsers,
                .name = name,
                .code = is_own ? setup_.code : source->code,
                .strategy = source->strategy};
  if (is_cpp(player.code) != is_cpp(setup_.code)) {
    throw InputError(fmt::format("{} can't play {}; write strategies in the game's language",
                                 player.code.shown(), setup_.code.shown()));
  }
  std::vector<std::string> known = rulebook_->strategies_in(player.code);
  if (!is_own && player.strategy.empty() && known.size() == 1) player.strategy = known.front();
  if (contains(known, player.strategy)) return player;
  if (is_own) append_all(known, {"random", "mcts"});
  if (known.empty()) throw InputError(player.code.shown() + " has no strategy");
  if (player.strategy.empty() && !is_own) {
    throw InputError(fmt::format("{0} has the strategies {1}; name one, as in {0}:{2}",
                                 player.code.shown(), printable(join(known, ", ")),
                                 printable(known.front())));
  }
  throw InputError(fmt::format("{} has no strategy {}; {}", player.code.shown(),
                               quote(player.strategy), suggest(player.strategy, known)));
}

Description UserGame::describe(const StrategyName& name) {
  const Player player = find(name);
  if (player.kind == Player::Kind::kUsers) return {rulebook_->parameters_of(player)};
  return {player.kind == Player::Kind::kSearch ? search_parameters() : ParameterList()};
}

AnyStrategy UserGame::make(const StrategyName& name) {
  Player player = find(name);
  player.values = given_values(name, describe(name).parameters);
  if (player.kind == Player::Kind::kSearch) {
    const auto iterations = std::get<std::int64_t>(search_parameters()[0].value_in(name));
    player.exploration = std::get<double>(search_parameters()[1].value_in(name));
    if (iterations < 1 || iterations > kMostIterations) {
      throw PlacedError(printable(name.label),
                        "iterations must be from 1 to " + with_commas(kMostIterations));
    }
    if (player.exploration < 0 || player.exploration > 1000)
      throw PlacedError(printable(name.label), "exploration must be from 0 to 1,000");
    player.iterations = static_cast<int>(iterations);
  }
  rulebook_->prepare(player);
  return player;
}

std::unique_ptr<Engine> UserGame::make_engine() const {
  return std::make_unique<UserEngine>(*this);
}

GameFault UserGame::explained(const GameFault& fault, Players players) const {
  std::string message = fault.game ? fmt::format("game {}: ", *fault.game) : "";
  message += fault.with_output();
  if (fault.game)
    message += fmt::format("\nTo see the game: {}{}", replay_command(setup_, players), *fault.game);
  return GameFault(message, fault.kind);
}

std::vector<Column> UserGame::log_columns(const std::string& noun, bool /*has_mean*/) const {
  return {"game", noun, "seat", "won", "draw", "unfinished", "score"};
}

void UserGame::log(std::uint64_t game, std::span<const std::string> players,
                   std::span<const std::uint64_t> records, bool /*has_mean*/, Table& table) const {
  const auto seat = static_cast<int>(game % seats());
  for (std::size_t i = 0; i < players.size(); ++i) {
    const SeatResult result(seat, static_cast<Winners>(records[i]), facts_);
    const std::int64_t score = static_cast<std::int64_t>(records[i]) >> kWinnerBits;
    table.add({game, players[i], seat + 1, result.is_sole_win, result.is_draw, result.is_stopped,
               static_cast<double>(score) / kScoreUnit});
  }
}

void UserGame::log_moves(std::uint64_t /*game*/, std::uint64_t record,
                         std::span<const std::uint64_t> moves, MoveLog& log) const {
  // These are the cells that Endings::add_move packs.
  Row cells(4);
  for (std::size_t turn = 0; !moves.empty(); ++turn) {
    unpack_row(moves, cells);
    const auto seat = static_cast<int>(std::get<std::int64_t>(cells[0].value));
    log.add(
        {turn, seat, std::get<std::string>(cells[2].value), std::get<std::uint64_t>(cells[1].value),
         SeatResult(seat, static_cast<Winners>(record), facts_).is_sole_win},
        std::span(cells).last(1));
  }
}

GameKind user_game_kind() {
  return {.name = "game",
          .names = &user_game_names(),
          .options = user_game_options(),
          .open = open_user_game,
          .example_file = "playout game new mine.py",
          .simulate = {"mine.py --strategy random,careful --games 10k", "random", log_options()},
          .tournament = {"mine.py --strategy random,careful --games 10k", "random"},
          .tune = {"mine.py --strategy careful --vary margin=0..6 --games 10k"},
          .profile = GameKind::ProfileDetails{
              {"mine.py --rule limit=8,13,21 --games 10k --skill-games 0",
               "random,mcts:iterations=8,mcts:iterations=32,mcts:iterations=128"},
              "100k",
              "400"}};
}

}  // namespace playout
