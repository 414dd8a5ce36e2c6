#include "sim/sevens/scalar_engine.hpp"

#include <stdexcept>
#include <utility>

#include "sim/sevens/pipelined_player.hpp"

namespace playout::sevens {
namespace {

Move checked_move(Move move, const Game& game) {
  const bool is_legal = move ? game.playable().contains(*move) : game.may_pass();
  if (!is_legal) throw std::logic_error("a strategy chose an illegal move");
  return move;
}

bool is_forced(const Game& game) { return game.playable().size() == 1 && !game.may_pass(); }

/// Null if the player is not a PipelinedPlayer.
PipelinedPlayer* as_pipelined(const std::unique_ptr<Player>& player) {
  return dynamic_cast<PipelinedPlayer*>(player.get());
}

void count_turns(Game game, const std::vector<Move>& moves, std::size_t i, Outcomes& outcomes) {
  outcomes.turns[i] = outcomes.choices[i] = outcomes.decisions[i] = 0;
  for (const Move move : moves) {
    outcomes.turns[i] += game.is_out(game.seat()) ? 0 : 1;
    outcomes.choices[i] += game.choices();
    outcomes.decisions[i] += game.choices() > 1 ? 1 : 0;
    move ? game.play(*move) : game.pass();
  }
}

}  // namespace

void ScalarEngine::play(const Lineup& lineup, Games games, Outcomes& outcomes) {
  outcomes.resize(rules_.players, games.count);
  for (std::size_t i = 0; i < games.count; ++i) {
    const Game game = play_one(lineup, games[i]);
    for (int seat = 0; seat < rules_.players; ++seat) {
      outcomes.cards_left[seat][i] = game.hand(seat).size();
      outcomes.passes[seat][i] = game.passes(seat);
      if (outcomes.has_pips(seat)) outcomes.pips_left[seat][i] = pips_of(game.hand(seat));
    }
    if (outcomes.keeps_moves) outcomes.moves[i] = history_;
    if (outcomes.counts_turns)
      count_turns({rules_, hands_in(game_key(seed_, games[i]))}, history_, i, outcomes);
  }
}

Game ScalarEngine::play_one(const Lineup& lineup, std::uint64_t number) try {
  const std::uint64_t key = game_key(seed_, number);
  std::array<SeatStream, kMostPlayers> streams;
  for (int seat = 0; seat < rules_.players; ++seat) streams[seat] = {key, seat_purpose(seat)};
  history_.clear();
  has_begun_ = {};

  Game game(rules_, hands_in(key));
  while (!game.is_over()) {
    const Strategy& strategy = *lineup[game.seat()];
    SeatStream& luck = streams[game.seat()];
    // Each Move is built in place. To copy one whole, just after its two parts were stored, stalls
    // the processor for longer than the rest of a turn takes.
    if (game.playable().empty()) {
      pass_by_force(game, luck);
      history_.emplace_back();
    } else if (const Move move = choose(strategy, game, key, luck)) {
      game.play(*move);
      history_.emplace_back(*move);
    } else {
      game.pass();
      history_.emplace_back();
    }
  }
  for (int seat = 0; seat < rules_.players; ++seat) {
    if (!has_begun_[seat]) continue;
    auto* const player = as_pipelined(players_[seat][lineup[seat]->player_factory()]);
    if (player != nullptr) player->end_game();
  }
  return game;
} catch (PlayerFault& fault) {
  fault.locate(seed_, number, names_in(lineup));
  throw;
}

inline Move ScalarEngine::choose(const Strategy& strategy, const Game& game, std::uint64_t key,
                                 SeatStream& luck) {
  switch (strategy.kind()) {
    case Strategy::Kind::kUniform:
    case Strategy::Kind::kRanking:
      break;
    case Strategy::Kind::kPosition:
      if (is_forced(game)) return game.playable().first();
      return strategy.chooser().ask(view_of(game, history_), position_seed(key));
    case Strategy::Kind::kPlayer:
      return checked_move(ask_player(strategy, game, luck), game);
  }
  return choose_by_ranking(game, strategy.ranking(), luck);
}

Move ScalarEngine::ask_player(const Strategy& strategy, const Game& game, SeatStream& luck) {
  std::unique_ptr<Player>& player = players_[game.seat()][strategy.player_factory()];
  if (!player) player = (*strategy.player_factory())();
  const View view = view_of(game, history_);
  if (!std::exchange(has_begun_[game.seat()], true)) player->begin_game(view, luck);
  auto* const pipelined = is_forced(game) ? as_pipelined(player) : nullptr;
  if (pipelined == nullptr) return player->choose(view, luck);
  pipelined->take_forced_turn(view, luck);
  return game.playable().first();
}

}  // namespace playout::sevens
