// What one GPU thread does. It is the scalar engine's own deal, game and streams, and it compiles
// for the processor too, where it is tested even without a GPU.
#pragma once

#include <cstdint>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens::gpu {

inline constexpr int kGamesInBlock = 32;

/// How a contestant fared in a block: up to 32 successive games of those that it has in one seat.
struct GameBlock {
  /// A bit for each game.
  std::uint32_t won = 0;
  std::uint16_t cards_left = 0;
  std::uint16_t passes = 0;
  std::uint16_t pips_left = 0;
  std::uint16_t times_out = 0;
};

/// The games from `begin` to `end`, for each contestant. Its blocks are numbered by contestant,
/// then by seat, then in game order, so neighbouring threads run the same strategies.
struct Job {
  Rules rules;
  std::uint64_t seed = 0;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  int contestants = 0;
  /// The contestants' rankings and then the opponents', in the memory of whoever plays the job.
  /// Null stands for the uniform choice.
  const Ranking* const* rankings = nullptr;

  PLAYOUT_ANYWHERE std::uint64_t blocks_in_seat() const {
    const std::uint64_t games = kGamesInBlock * rules.players;
    return (end - begin + games - 1) / games;
  }
  PLAYOUT_ANYWHERE std::uint64_t first_block(int contestant, int seat) const {
    return (contestant * rules.players + seat) * blocks_in_seat();
  }
  PLAYOUT_ANYWHERE std::uint64_t blocks() const { return first_block(contestants, 0); }
};

PLAYOUT_ANYWHERE inline Game play_game(Rules rules, std::uint64_t key,
                                       const Array<const Ranking*, kMostPlayers>& rankings) {
  Array<SeatStream, kMostPlayers> streams;
  for (int seat = 0; seat < rules.players; ++seat) streams[seat] = {key, seat_purpose(seat)};
  Game game(rules, deal(rules, key));
  while (!game.is_over()) {
    SeatStream& luck = streams[game.seat()];
    if (game.playable().empty()) {
      pass_by_force(game, luck);
    } else {
      game.play(choose_by_ranking(game, rankings[game.seat()], luck));
    }
  }
  return game;
}

PLAYOUT_ANYWHERE inline GameBlock play_block(const Job& job, std::uint64_t number) {
  const int players = job.rules.players;
  const auto contestant = static_cast<int>(number / job.blocks_in_seat() / players);
  const auto seat = static_cast<int>(number / job.blocks_in_seat() % players);
  Array<const Ranking*, kMostPlayers> rankings;
  rankings[seat] = job.rankings[contestant];
  for (int step = 1; step < players; ++step) {
    rankings[(seat + step) % players] = job.rankings[job.contestants + step - 1];
  }

  const std::uint64_t first_in_seat = job.begin + (seat + players - job.begin % players) % players;
  std::uint64_t next = first_in_seat + number % job.blocks_in_seat() * kGamesInBlock * players;
  GameBlock block;
  for (int i = 0; i < kGamesInBlock && next < job.end; ++i, next += players) {
    const Game game = play_game(job.rules, game_key(job.seed, next), rankings);
    if (game.seat() == seat) block.won |= 1U << i;
    block.cards_left += game.hand(seat).size();
    block.passes += game.passes(seat);
    block.pips_left += pips_of(game.hand(seat));
    block.times_out += game.is_out(seat) ? 1 : 0;
  }
  return block;
}

}  // namespace playout::sevens::gpu
