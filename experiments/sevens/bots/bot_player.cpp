#include "experiments/sevens/bots/bot_player.hpp"

#include <optional>

#include "experiments/sevens/bots/bot_process.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Move;
using sevens::View;

// Messages hold only numbers and cards, so nothing in them needs escaping.

void append_json(std::string& message, int number) { message += std::to_string(number); }

void append_json(std::string& message, Move move) {
  if (move) {
    message.append(1, '"').append(to_string(*move)).append(1, '"');
  } else {
    message += "null";
  }
}

template <class Items>
void append_list(std::string& message, std::string_view key, const Items& items) {
  message.append(",\"").append(key).append("\":[");
  for (const auto item : items) {
    if (message.back() != '[') message += ',';
    append_json(message, item);
  }
  message += ']';
}

void append_turn(std::string& message, const View& view, std::size_t turns_told) {
  message += R"({"type":"turn")";
  append_list(message, "moves", view.history.subspan(turns_told));
  append_list(message, "hand", view.hand);
  append_list(message, "playable", view.playable);
  append_list(message, "hand_sizes", std::span(&view.hand_sizes[0], view.rules.players));
  if (!view.rules.moves_tell_table()) {
    append_list(message, "table", view.table);
    append_list(message, "passes", std::span(&view.passes[0], view.rules.players));
  }
  message += R"(,"passes_left":)";
  append_json(message, view.may_pass ? view.free_passes_left : 0);
  message += "}\n";
}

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
    message_ = R"({"type":"game","seed":)" + std::to_string(luck.bits() >> 32) + "}\n";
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
    append_turn(message_, view, turns_told_);
    turns_told_ = view.history.size();
    const auto start = std::chrono::steady_clock::now();
    const Reply reply = process_->ask(message_);
    if (observer_.on_time) observer_.on_time(std::chrono::steady_clock::now() - start);
    message_.clear();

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
  /// What is yet to be sent. A new game goes with its first turn, which saves waking the bot twice.
  std::string message_;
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
