#include "sim/sevens/position.hpp"

#include <array>
#include <stdexcept>

#include "sim/sevens/notation.hpp"

namespace playout::sevens {
namespace {

bool is_legal(const Positions& positions, std::size_t game) {
  const std::uint8_t move = positions.moves[game];
  if (move < 64) return (positions.playable[game] >> move & 1) != 0;
  return move == boundary::kPass && positions.passes_left[game] > 0;
}

Positions positions_under(Rules rules) {
  return {.players = rules.players,
          .opening = static_cast<int>(rules.opening),
          .free_passes = rules.free_passes,
          .ace_high = rules.ace_high ? 1 : 0,
          .pass_limit = rules.pass_limit,
          .objective = static_cast<int>(rules.objective)};
}

}  // namespace

Positions PositionColumns::positions(Rules rules, int seat) {
  Positions all = positions_under(rules);
  all.seat = seat;
  all.games = games.data();
  all.hand = hand.data();
  all.table = table.data();
  all.playable = playable.data();
  all.seed = seed.data();
  all.stride = moves.size();
  all.passes_left = &passes_left[seat * all.stride];
  all.hand_sizes = hand_sizes.data();
  all.passes = passes.data();
  all.lacks = lacks.data();
  all.moves = moves.data();
  return all;
}

Rules rules_of(const Positions& positions) {
  return {positions.players,     static_cast<Opening>(positions.opening),
          positions.free_passes, positions.ace_high != 0,
          positions.pass_limit,  static_cast<Objective>(positions.objective)};
}

Position position_at(const Positions& positions, std::size_t game) {
  Position position{.rules = rules_of(positions),
                    .seat = positions.seat,
                    .hand = CardSet(positions.hand[game]),
                    .table = CardSet(positions.table[game]),
                    .playable = CardSet(positions.playable[game]),
                    .may_pass = positions.passes_left[game] > 0,
                    .free_passes_left = positions.passes_left[game],
                    .luck = boundary::luck_of(positions.seed[game], positions.turn)};
  for (int seat = 0; seat < positions.players; ++seat) {
    const std::size_t at = seat * positions.stride + game;
    position.hand_sizes[seat] = positions.hand_sizes[at];
    position.passes[seat] = positions.passes[at];
    position.lacks[seat] = CardSet(positions.lacks[at]);
  }
  return position;
}

void Chooser::ask(const Positions& positions) const {
  choose(positions);
  // Nearly every move is a playable card, so that is tested first, without a branch.
  std::uint64_t all_playable = 1;
  unsigned all_moves = 0;
  for (const std::size_t game : std::span(positions.games, positions.count)) {
    all_playable &= positions.playable[game] >> positions.moves[game] % 64;
    all_moves |= positions.moves[game];
  }
  if (all_playable != 0 && all_moves < 64) return;

  for (const std::size_t game : std::span(positions.games, positions.count)) {
    if (is_legal(positions, game)) continue;
    const Position position = position_at(positions, game);
    const std::uint8_t byte = positions.moves[game];
    const bool is_move =
        byte == boundary::kPass || (byte < 64 && position.rules.deck().contains(Card::at(byte)));
    const std::string reason = (is_move ? illegality_of(move_from(byte), position.hand,
                                                        position.playable, position.may_pass)
                                        : "returned a card that is not in the deck") +
                               "; it could play " + to_string(position.playable);
    if (refuse) refuse(reason, positions.seat);
    throw std::logic_error("a strategy chose an illegal move: it " + reason);
  }
}

Move Chooser::ask(const View& view, std::uint32_t seed) const {
  const Rules rules = view.rules;
  std::array<PassEvidence, kMostPlayers> evidence;
  std::array<std::uint8_t, kMostPlayers> passes{};
  for_each_turn(view, [&](int seat, Move move, CardSet table) {
    if (move) return;
    evidence[seat].add(rules.open_cards(table), rules);
    ++passes[seat];
  });
  std::array<std::uint8_t, kMostPlayers> hand_sizes{};
  std::array<std::uint64_t, kMostPlayers> lacks{};
  for (int seat = 0; seat < rules.players; ++seat) {
    hand_sizes[seat] = view.hand_sizes[seat];
    lacks[seat] = evidence[seat].lacks().bits();
  }

  const std::uint16_t game = 0;
  const std::array sets = {view.hand.bits(), view.table.bits(), view.playable.bits()};
  const std::uint8_t passes_left = view.may_pass ? view.free_passes_left : 0;
  std::uint8_t move = boundary::kPass;
  Positions one = positions_under(rules);
  one.seat = view.seat;
  one.turn = static_cast<int>(view.history.size());
  one.games = &game;
  one.count = one.stride = 1;
  one.hand = sets.data();
  one.table = &sets[1];
  one.playable = &sets[2];
  one.seed = &seed;
  one.passes_left = &passes_left;
  one.hand_sizes = hand_sizes.data();
  one.passes = passes.data();
  one.lacks = lacks.data();
  one.moves = &move;
  ask(one);
  return move_from(move);
}

std::string illegality_of(Move move, CardSet hand, CardSet playable, bool may_pass) {
  if (move ? playable.contains(*move) : may_pass) return "";
  if (!move) return "returned no card, but may not pass";
  return "returned " + to_string(*move) +
         (hand.contains(*move) ? ", which can't be played yet" : ", which is not in its hand");
}

}  // namespace playout::sevens
