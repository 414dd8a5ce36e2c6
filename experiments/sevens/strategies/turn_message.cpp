#include "experiments/sevens/strategies/turn_message.hpp"

#include <array>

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

/// This is added to a count or a card's index, so that its byte is never a space or a line end.
constexpr int kPackedZero = 64;

char packed(int count) { return static_cast<char>(kPackedZero + count); }
/// No card has the index 0.
char packed(Move move) { return packed(move ? move->index() : 0); }

template <class Items>
void append_field(std::string& message, const Items& items) {
  message += ' ';
  for (const auto item : items) message += packed(item);
}

}  // namespace

void append_json_turn(std::string& message, const Turn& turn) {
  const View& view = turn.view;
  if (turn.seed) message += R"({"type":"game","seed":)" + std::to_string(*turn.seed) + "}\n";
  message += R"({"type":"turn")";
  append_list(message, "moves", view.history.subspan(turn.turns_told));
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

void append_packed_turn(std::string& message, const Turn& turn) {
  const View& view = turn.view;
  const std::size_t players = view.rules.players;
  message += turn.is_deferred ? "d " : " ";
  if (turn.seed) message += std::to_string(*turn.seed);
  append_field(message, view.hand);
  append_field(message, view.playable);
  append_field(message, std::span(&view.hand_sizes[0], players));
  for (int suit = 0; suit < sevens::kSuits; ++suit) {
    append_field(message, view.table & sevens::CardSet::of(static_cast<sevens::Suit>(suit)));
  }
  append_field(message, std::array{view.may_pass ? view.free_passes_left : 0});
  append_field(message, std::span(&view.passes[0], view.rules.has_pass_limit() ? players : 0));
  const std::size_t this_round = view.history.size() / players;
  append_field(message, view.history.subspan(this_round * players));
  for (std::size_t round = turn.turns_told / players; round < this_round; ++round) {
    append_field(message, view.history.subspan(round * players, players));
  }
  message += '\n';
}

}  // namespace playout
