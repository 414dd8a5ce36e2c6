// `sevens play`: Sevens as a Match. The person is one more player of the scalar engine.
#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/play/match.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/move_odds.hpp"
#include "experiments/sevens/screen.hpp"
#include "experiments/sevens/studies.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/learned.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

constexpr Effort kHintEffort{16, 32};

std::vector<Move> legal_moves(const View& view) {
  std::vector<Move> moves;
  for (const sevens::Card card : view.playable) moves.emplace_back(card);
  if (view.may_pass) moves.emplace_back();
  return moves;
}

class SevensMatch : public Match {
 public:
  SevensMatch(const Settings& settings, Environment& environment, bool uses_colour)
      : roster_(settings, environment),
        setup_(settings, roster_),
        rules_(roster_.sevens().rules()),
        hands_(roster_.sevens().hands_in(setup_.game)),
        base_(sevens::learned(rules_)),
        uses_colour_(uses_colour) {
    for (int seat = 0; seat < rules_.players; ++seat) {
      strategies_.push_back(
          setup_.is_person(seat)
              ? sevens::played_by([this] { return std::make_unique<Person>(*this); })
              : roster_.maker().make_working(setup_.strategies[seat]));
    }
    for (int step = 1; step < rules_.players; ++step)
      model_.at(step - 1) = strategies_[(setup_.my_seat + step) % rules_.players].ranking();
  }

  const MatchSetup& setup() const override { return setup_; }
  bool announces_moves() const override { return false; }

  std::string instructions() const override {
    return "Be the first to play all your cards. You can play a seven, or the next card of a\n"
           "suit outward from its seven. Those cards are in brackets in your hand.\n"
           "Type a card, as in 7H, h7 or 10c; or pass, if the rules allow it; or one of:\n";
  }

  std::size_t read_move(const Turn& turn, std::string_view typed) const override {
    const Move move = sevens::parse_move(typed, rules_);
    const auto found = std::ranges::find(turn.legal, sevens::to_string(move));
    if (found != turn.legal.end()) return found - turn.legal.begin();
    std::string mistake = "You may not pass now";
    if (move) {
      const bool is_held = screen_->game().hand(turn.seat).contains(*move);
      mistake = to_string(*move) + (is_held ? " can't be played yet" : " is not in your hand");
    }
    throw InputError(mistake + "; your choices are " + join(turn.legal, " "));
  }

  Result play(Follower& follower) override {
    follower_ = &follower;
    screen_.emplace(setup_, sevens::Game(rules_, hands_), uses_colour_);
    sevens::ScalarEngine engine(rules_, roster_.sevens().seed(), hands_);
    try {
      engine.play_one(list_of(strategies_, [](const sevens::Strategy& one) { return &one; }),
                      setup_.game);
    } catch (BotFault& fault) {
      // `replay` can't repeat a person's moves.
      if (!setup_.is_watched) fault.forget_game();
      throw;
    }
    catch_up(engine.history());
    return {screen_->draw(), {screen_->game().seat()}, what_is_left()};
  }

  /// Screens every choice, and then looks more closely at the worst.
  std::string review() const override {
    constexpr std::size_t kMostListed = 3;
    const std::vector<Move>& history = screen_->history();
    std::vector<Choice> choices;
    sevens::Game game(rules_, hands_);
    for (std::size_t turn = 0; turn < history.size(); ++turn) {
      const View view = view_of(game, std::span(history).first(turn));
      if (view.seat == setup_.my_seat && legal_moves(view).size() > 1)
        choices.push_back(judged(view, false));
      history[turn] ? game.play(*history[turn]) : game.pass();
    }
    const auto worst_first = [](const Choice& choice) {
      return std::pair(-choice.verdict.loss.value, choice.view.history.size());
    };
    std::ranges::sort(choices, {}, worst_first);
    choices.resize(std::min(choices.size(), kMostListed));
    for (Choice& choice : choices) choice = judged(choice.view, true);
    std::ranges::sort(choices, {}, worst_first);

    std::string lines;
    for (const auto& [view, verdict] : choices) {
      if (verdict.loss.low <= 0) continue;
      const std::size_t turn = view.history.size();
      lines += fmt::format("  Turn {}: you chose {}, but {} was better by {}{}.\n", turn + 1,
                           sevens::to_string(history[turn]), sevens::to_string(verdict.better),
                           amount(verdict.loss.value), counts_wins() ? " of a win" : "");
    }
    return lines.empty() ? "None of your moves was clearly worse than another.\n"
                         : "The turns that cost you most:\n" + lines;
  }

 private:
  struct Choice {
    View view;
    Verdict verdict;
  };

  struct Person : sevens::Player {
    explicit Person(SevensMatch& own) : match(own) {}

    Move choose(const View& view, sevens::SeatStream& /*luck*/) override {
      match.catch_up(view.history);
      const auto hint = [&] { return match.hint(view); };
      return legal_moves(view).at(match.follower_->choose(match.next_turn(), hint));
    }

    SevensMatch& match;
  };

  Turn next_turn() const {
    const auto name = [](Move move) { return sevens::to_string(move); };
    const sevens::Game& game = screen_->game();
    return {game.seat(), game.seat() == setup_.my_seat ? screen_->draw() : "",
            list_of(legal_moves(view_of(game, {})), name)};
  }

  /// Tells the follower of the turns that it has not yet seen. A player who is out has no turns.
  void catch_up(std::span<const Move> history) {
    for (const Move move : history.subspan(screen_->history().size())) {
      const sevens::Game& game = screen_->game();
      if (!game.is_out(game.seat())) follower_->record(next_turn(), sevens::to_string(move));
      screen_->play(move);
    }
  }

  MoveOdds odds_at(const View& view, Effort effort, std::uint64_t seed) const {
    return {view, *base_.ranking(), model_, seed, effort.planning};
  }

  /// The close look has samples of its own, so that luck in the screening doesn't count twice.
  Choice judged(const View& view, bool is_close) const {
    constexpr double kConfidence = 0.95;
    const Effort effort = is_close ? kHintEffort : kScreening;
    const Move played = screen_->history()[view.history.size()];
    MoveOdds odds = odds_at(view, effort, roster_.sevens().seed() + (is_close ? 0 : 1));
    return {view, odds.judge(played, effort.judging, kConfidence, is_close)};
  }

  std::string hint(const View& view) const {
    const MoveOdds odds = odds_at(view, kHintEffort, roster_.sevens().seed());
    const std::vector<Move> moves = odds.moves();
    Tally tally;
    odds.count(0, kHintEffort.judging, tally);
    const Scores scores = odds.scores(tally);
    const std::vector<std::size_t> order = scores.ranked(moves.size());
    const auto outcomes = list_of(order, [&](std::size_t i) {
      return sevens::to_string(moves[i]) + " " + amount(scores.of(i).objective.mean());
    });
    return fmt::format("Hint: {}. {} after each move: {}.", sevens::to_string(moves[order.front()]),
                       counts_wins() ? "Your chance of winning" : "What you can expect to keep",
                       join(outcomes, ", "));
  }

  bool counts_wins() const { return rules_.objective == sevens::Objective::kWins; }

  /// A value of the objective: "53.2%" or "6.2 pips".
  std::string amount(double value) const {
    return counts_wins() ? fmt::format("{:.1f}%", 100 * value)
                         : fmt::format("{:.1f} {}", value, to_string(rules_.objective));
  }

  std::string what_is_left() const {
    const sevens::Game& game = screen_->game();
    if (counts_wins()) return game.is_out(setup_.my_seat) ? "Your seat ran out of passes." : "";
    std::vector<std::string> costs;
    costs.reserve(rules_.players);
    for (int seat = 0; seat < rules_.players; ++seat)
      costs.push_back(
          fmt::format("{} {}", setup_.player_name(seat), rules_.cost_of(game.hand(seat))));
    return fmt::format("The {} left: {}.", to_string(rules_.objective), join(costs, ", "));
  }

  SevensRoster roster_;
  MatchSetup setup_;
  sevens::Rules rules_;
  sevens::Hands hands_;
  /// The ranking that the plans of hints start from.
  sevens::Strategy base_;
  bool uses_colour_;
  /// By seat.
  std::vector<sevens::Strategy> strategies_;
  /// Hints expect an opponent that is not a ranking to play at random.
  sevens::OpponentModel model_{};

  // Of the latest call of `play`.
  Follower* follower_ = nullptr;
  std::optional<SevensScreen> screen_;
};

}  // namespace

MatchKind sevens_play() {
  std::vector<Option> options = match_options(sevens_names(), "lanes");
  options.push_back(deal_option("play this deal: the hands in playing order"));
  return {with_sevens_options(std::move(options)),
          [](const Settings& settings, Environment& environment, bool uses_colour) {
            return std::make_unique<SevensMatch>(settings, environment, uses_colour);
          }};
}

}  // namespace playout
