#include "experiments/sevens/bots/bot_player.hpp"

#include <optional>
#include <utility>

#include "experiments/sevens/bots/bot_process.hpp"
#include "experiments/sevens/bots/turn_message.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

/// Empty for a legal move.
std::string illegality_of(const Reply& reply, const View& view) {
  if (reply.kind != Reply::Kind::kMove) return "returned " + reply.text + ", which is not a card";
  return sevens::illegality_of(reply.move, view.hand, view.playable, view.may_pass);
}

class BotPlayer : public sevens::Player {
 public:
  BotPlayer(std::shared_ptr<Bot> bot, BotObserver observer)
      : bot_(std::move(bot)), observer_(std::move(observer)) {}

  /// The seed is 32 bits of the seat's own stream: too few to tell the run's seed or the deal.
  void begin_game(const View& /*view*/, sevens::SeatStream& luck) override {
    bot_->count_games(1);
    turns_told_ = 0;
    seed_ = luck.bits() >> 32;
  }

  Move choose(const View& view, sevens::SeatStream& /*luck*/) override {
    try {
      if (!process_) process_.emplace(*bot_, view.rules, view.seat, observer_.on_print);
      return ask(view);
    } catch (...) {
      process_.reset();
      throw;
    }
  }

 private:
  Move ask(const View& view) {
    const Turn turn{view, std::exchange(turns_told_, view.history.size()),
                    std::exchange(seed_, {})};
    message_.clear();
    bot_->is_python() ? append_packed_turn(message_, turn) : append_json_turn(message_, turn);
    const auto start = std::chrono::steady_clock::now();
    const Reply reply = process_->ask(message_);
    if (observer_.on_time) observer_.on_time(std::chrono::steady_clock::now() - start);

    const std::string illegality = illegality_of(reply, view);
    if (observer_.on_move) {
      observer_.on_move(illegality);
    } else if (!illegality.empty()) {
      process_->fail(FaultKind::kIllegal,
                     illegality + "; it could play " + to_string(view.playable));
    }
    return illegality.empty() ? reply.move : view.playable.first();
  }

  std::shared_ptr<Bot> bot_;
  BotObserver observer_;
  std::optional<BotProcess> process_;
  /// Kept only for its memory.
  std::string message_;
  std::optional<std::uint32_t> seed_;
  std::size_t turns_told_ = 0;
};

}  // namespace

sevens::Strategy bot_strategy(const std::shared_ptr<Bot>& bot, const BotObserver& observer) {
  sevens::Strategy strategy =
      sevens::played_by([=] { return std::make_unique<BotPlayer>(bot, observer); });
  strategy.name = bot->name();
  return strategy;
}

}  // namespace playout
