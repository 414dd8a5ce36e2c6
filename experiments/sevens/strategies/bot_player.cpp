#include "experiments/sevens/strategies/bot_player.hpp"

#include <optional>
#include <utility>
#include <vector>

#include "experiments/sevens/rule_options.hpp"
#include "experiments/sevens/strategies/turn_message.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/pipelined_player.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

/// What is needed to check a reply.
struct Choices {
  sevens::CardSet hand;
  sevens::CardSet playable;
  bool may_pass;
};

Move move_in(const Reply& reply) { return reply.move ? sevens::Card::at(*reply.move) : Move(); }

/// Empty for a legal move.
std::string illegality_of(const Reply& reply, const Choices& choices) {
  if (reply.kind != Reply::Kind::kMove) return "returned " + reply.text + ", which is not a card";
  return sevens::illegality_of(move_in(reply), choices.hand, choices.playable, choices.may_pass);
}

/// Most of a quick bot's cost is in waking it, so a forced turn is sent together with the next one.
/// That is done only for Python, since the bot protocol has one turn at a time, and only if there
/// is no observer, which must hear of each move in its turn.
class BotPlayer : public sevens::PipelinedPlayer {
 public:
  BotPlayer(std::shared_ptr<Bot> bot, BotObserver observer)
      : bot_(std::move(bot)),
        observer_(std::move(observer)),
        defers_(bot_->is_python() && observer_.is_empty()) {}

  /// The seed is 32 bits of the seat's own stream: too few to reveal the run's seed or the deal.
  void begin_game(const View& view, sevens::SeatStream& luck) override {
    bot_->count_games(1);
    rules_ = view.rules;
    seat_ = view.seat;
    turns_told_ = 0;
    seed_ = luck.bits() >> 32;
    forget_turns();
  }

  Move choose(const View& view, sevens::SeatStream& /*luck*/) override {
    add_turn(view, false);
    return ask();
  }

  void take_forced_turn(const View& view, sevens::SeatStream& /*luck*/) override {
    add_turn(view, defers_);
    if (!defers_) ask();
  }

  void end_game() override {
    if (unasked_.empty()) return;
    message_ += kPackedFlush;
    ask();
  }

 private:
  void add_turn(const View& view, bool is_deferred) {
    const Turn turn{view, std::exchange(turns_told_, view.history.size()), std::exchange(seed_, {}),
                    is_deferred};
    bot_->is_python() ? append_packed_turn(message_, turn) : append_json_turn(message_, turn);
    unasked_.push_back({view.hand, view.playable, view.may_pass});
  }

  void forget_turns() {
    message_.clear();
    unasked_.clear();
  }

  /// Returns the move of the last turn.
  Move ask() try {
    if (!process_) process_.emplace(*bot_, protocol_for(rules_, seat_), seat_, observer_.on_print);
    const auto start = std::chrono::steady_clock::now();
    const Reply reply = process_->ask(message_, unasked_.size());
    if (observer_.on_time) observer_.on_time(std::chrono::steady_clock::now() - start);
    Move move = judged(reply, unasked_.front());
    for (const Choices& choices : std::span(unasked_).subspan(1)) {
      move = judged(process_->next_reply(), choices);
    }
    forget_turns();
    return move;
  } catch (...) {
    process_.reset();
    throw;
  }

  Move judged(const Reply& reply, const Choices& choices) {
    const std::string illegality = illegality_of(reply, choices);
    if (observer_.on_move) {
      observer_.on_move(illegality);
    } else if (!illegality.empty()) {
      process_->fail(FaultKind::kIllegal,
                     illegality + "; it could play " + to_string(choices.playable));
    }
    return illegality.empty() ? move_in(reply) : choices.playable.first();
  }

  std::shared_ptr<Bot> bot_;
  BotObserver observer_;
  bool defers_;
  std::optional<BotProcess> process_;
  sevens::Rules rules_;
  int seat_ = 0;
  std::optional<std::uint32_t> seed_;
  std::size_t turns_told_ = 0;
  /// The turns that are yet to be sent.
  std::string message_;
  std::vector<Choices> unasked_;
};

}  // namespace

Protocol protocol_for(sevens::Rules rules, int seat) {
  return {hello_message(rules, seat),
          [rules](const std::string& text) { return sevens::parse_card(text, rules).index(); }};
}

sevens::Strategy bot_strategy(const std::shared_ptr<Bot>& bot, const BotObserver& observer) {
  return sevens::played_by([=] { return std::make_unique<BotPlayer>(bot, observer); });
}

}  // namespace playout
