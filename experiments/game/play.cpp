// `game play`: a user's game as a Match. It is a replay with a person in one seat.
#include <algorithm>
#include <exception>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/game/options.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/game/user_game.hpp"
#include "experiments/play/match.hpp"
#include "experiments/plugins/fault.hpp"

namespace playout {
namespace {

/// A move that has the name of an earlier one gets a number, as in "draw #2".
std::vector<std::string> distinct_names(const std::vector<std::string>& legal) {
  std::vector<std::string> names;
  for (const std::string& move : legal) {
    const std::string own(trim(printable(move)));
    std::string name = own;
    for (int count = 2; name.empty() || contains(names, name); ++count)
      name = fmt::format("{} #{}", own, count);
    names.emplace_back(trim(name));
  }
  return names;
}

/// Without letter case, brackets or quotes, so that `take 2` matches `('Take', 2)`.
std::vector<std::string> plain_words(std::string_view name) {
  return words_of(lower_case(name), " \t,()[]'\"");
}

class UserMatch : public Match, Onlooker {
 public:
  UserMatch(const Settings& settings, Environment& environment)
      : game_(std::make_shared<UserGame>(settings, environment)),
        setup_(settings, Roster(game_, settings, environment)),
        cancellation_(environment.cancellation()) {
    for (int seat = 0; seat < game_->seats(); ++seat) {
      const bool is_person = setup_.is_person(seat);
      const StrategyName name =
          is_person ? strategy_names(settings, "hints").front() : setup_.strategies[seat];
      Player& player = players_.emplace_back(std::any_cast<Player>(game_->make(name)));
      if (!is_person) continue;
      if (player.kind != Player::Kind::kSearch)
        settings.refuse("hints", "hints come from mcts, as in mcts:iterations=10000");
      player.is_person = true;
      game_->rulebook().prepare(player);
    }
  }

  const MatchSetup& setup() const override { return setup_; }
  bool announces_moves() const override { return !game_->facts().has_hide; }

  std::string instructions() const override {
    return "Type one of the moves that are listed, or one of these commands. If a move has\n"
           "the name of a command, type the command after a slash, as in /hint.\n";
  }

  std::size_t read_move(const Turn& turn, std::string_view typed) const override {
    auto move = std::ranges::find(turn.legal, typed);
    if (move == turn.legal.end() &&
        std::ranges::count(turn.legal, plain_words(typed), plain_words) == 1)
      move = std::ranges::find(turn.legal, plain_words(typed), plain_words);
    if (move != turn.legal.end()) return move - turn.legal.begin();
    throw InputError(quote(typed) + " is not a legal move; " + suggest(typed, turn.legal));
  }

  Result play(Follower& follower) override {
    follower_ = &follower;
    const auto players = list_of(players_, [](const Player& player) { return &player; });
    const Transcript transcript =
        game_->rulebook().make_referee()->replay(players, setup_.game, this);
    if (stop_) std::rethrow_exception(std::exchange(stop_, nullptr));
    if (transcript.fault) {
      GameFault fault = *transcript.fault;
      // `replay` can't repeat a person's moves.
      if (!setup_.is_watched) fault.game.reset();
      throw game_->explained(fault, players);
    }
    return result_of(transcript);
  }

 private:
  int seat() const override { return setup_.my_seat; }

  std::size_t choose(const Transcript::Turn& own, const Search& search) override {
    Turn turn = turn_of(own);
    turn.view += paragraph("Moves: " + join(turn.legal, ", "));
    const auto hint = [&] { return "Hint: " + turn.legal.at(search()); };
    std::size_t move = 0;
    call_follower([&] { move = follower_->choose(turn, hint); });
    chosen_ = turn.legal[move];
    return move;
  }

  void after_choice(const Transcript::Turn& turn) override {
    const std::string move = chosen_.empty() ? turn.move : std::exchange(chosen_, "");
    call_follower([&] { follower_->record(turn_of(turn), move); });
  }

  /// Keeps what the follower throws, since a referee would blame it on the user's code.
  void call_follower(const std::function<void()>& call) try {
    cancellation_.throw_if_requested();
    call();
  } catch (const GameFault&) {
    throw;
  } catch (...) {
    stop_ = std::current_exception();
    throw GameFault("stopped");
  }

  static Turn turn_of(const Transcript::Turn& turn) {
    return {turn.seat, indented(turn.view, ""), distinct_names(turn.legal)};
  }

  Result result_of(const Transcript& transcript) const {
    Result result{indented(transcript.last_view, "")};
    const game::detail::Winners winners = transcript.ending.winners.front();
    if (winners == game::detail::kUnfinished) {
      result.remarks = fmt::format("The game was stopped after {} (--max-turns).",
                                   counted(std::ssize(transcript.turns), "turn"));
      return result;
    }
    std::vector<std::string> scores;
    for (int seat = 0; seat < game_->seats(); ++seat) {
      if ((winners >> seat & 1) != 0) result.winners.push_back(seat);
      const auto score = static_cast<double>(transcript.ending.scores[seat]);
      scores.push_back(
          fmt::format("{} {}", setup_.player_name(seat), score / game::detail::kScoreUnit));
    }
    result.remarks = "Scores: " + join(scores, ", ") + ".";
    return result;
  }

  std::shared_ptr<UserGame> game_;
  MatchSetup setup_;
  Cancellation cancellation_;
  /// By seat.
  std::vector<Player> players_;

  Follower* follower_ = nullptr;
  /// The distinct name of the move that the person has just chosen, or "".
  std::string chosen_;
  std::exception_ptr stop_;
};

}  // namespace

MatchKind game_play() {
  std::vector<Option> options = match_options(user_game_names(), "mcts");
  options.push_back({"hints", "the search that gives hints, such as mcts:iterations=10000",
                     strategy_type(user_game_names()), "mcts"});
  append_all(options, user_game_options());
  return {std::move(options),
          [](const Settings& settings, Environment& environment, bool /*uses_colour*/) {
            return std::make_unique<UserMatch>(settings, environment);
          }};
}

}  // namespace playout
