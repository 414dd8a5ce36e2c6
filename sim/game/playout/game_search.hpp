// The strategy `mcts`: single-observer information set UCT (Cowling, Powley and Whitehouse, 2012).
//
// A node stands for a sequence of moves, whatever chance brought between them. Each iteration hides
// afresh and draws from the searching seat's stream, so it never sees a real card or a real roll.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game_members.hpp"

namespace playout::game::inline v1::detail {

/// The part of the search that doesn't depend on the game.
class Tree {
 public:
  Tree() { nodes_.add({}); }

  void begin_iteration() {
    path_.clear();
    at_ = 0;
  }

  /// Whether the latest move had never been tried, so that the rollout starts here.
  bool is_at_leaf() const { return at_ != 0 && nodes_[at_].visits == 0; }

  /// Goes down by the legal move with the highest upper confidence bound, and returns that move.
  /// `exploration` is as in a Player.
  int descend(int seat, const Moves& legal, const float* exploration, Luck& luck) {
    float highest = -kUntried;
    std::uint32_t best = 0;
    std::uint32_t lot = 0;
    for (int i = 0; i < legal.size(); ++i) {
      const std::uint32_t place = child_for(seat, legal[i], static_cast<std::uint32_t>(i), luck);
      Node& child = nodes_[nodes_[at_].first + place];
      // A move that is listed twice must not count twice, or it would run off the table.
      child.chances += child.chances <= nodes_[0].visits ? 1 : 0;
      const float bound = child.mean + range_ * exploration[child.chances] * child.uncertainty;
      if (bound > highest || (bound == highest && child.lot > lot)) {
        highest = bound;
        best = place;
        lot = child.lot;
      }
    }
    at_ = nodes_[at_].first + best;
    path_.add(at_);
    return nodes_[at_].move;
  }

  /// Credits each move of this iteration with the reward of the seat that made it.
  void learn(const float* rewards, int seats) {
    for (int seat = 0; seat < seats; ++seat) {
      least_ = rewards[seat] < least_ ? rewards[seat] : least_;
      most_ = rewards[seat] > most_ ? rewards[seat] : most_;
    }
    // Until two rewards differ, any range makes it try the moves in turn.
    range_ = most_ > least_ ? most_ - least_ : 1;
    ++nodes_[0].visits;
    for (const std::uint32_t index : path_) {
      Node& node = nodes_[index];
      const float before = node.visits++ == 0 ? 0 : node.mean;
      const float weight = 1 / static_cast<float>(node.visits);
      node.mean = before + (rewards[node.seat] - before) * weight;
      node.uncertainty = __builtin_sqrtf(weight);
    }
  }

  /// The most visited first move, and among equals that with the best mean.
  int best_move() const {
    const Node* best = &nodes_[nodes_[0].first];
    for (std::uint32_t i = 1; i < nodes_[0].children; ++i) {
      const Node& node = nodes_[nodes_[0].first + i];
      const bool wins_tie = node.mean == best->mean ? node.lot > best->lot : node.mean > best->mean;
      if (node.visits == best->visits ? wins_tie : node.visits > best->visits) best = &node;
    }
    return best->move;
  }

 private:
  /// The mean of an untried move, so that such moves come first.
  static constexpr float kUntried = 1e30F;

  struct Node {
    /// The move that leads here, and who makes it.
    int move = 0;
    int seat = 0;
    /// It is random, and decides between equals. The order of the moves would be a biased choice.
    std::uint32_t lot = 0;
    float mean = kUntried;
    /// 1 over the square root of the visits.
    float uncertainty = 0;
    std::uint32_t visits = 0;
    /// How often the move was legal when its parent was visited.
    std::uint32_t chances = 0;
    /// The children lie side by side.
    std::uint32_t first = 0;
    std::uint32_t children = 0;
  };

  /// The move's place among the children of the current node, which is usually the `likely` one.
  std::uint32_t child_for(int seat, int move, std::uint32_t likely, Luck& luck) {
    const std::uint32_t first = nodes_[at_].first;
    const std::uint32_t children = nodes_[at_].children;
    const auto is_at = [&](std::uint32_t place) {
      return nodes_[first + place].move == move && nodes_[first + place].seat == seat;
    };
    if (likely < children && is_at(likely)) return likely;
    for (std::uint32_t place = 0; nodes_[at_].visits > (at_ == 0 ? 0 : 1) && place < children;
         ++place) {
      if (is_at(place)) return place;
    }
    if (first + children != nodes_.size()) {
      nodes_[at_].first = static_cast<std::uint32_t>(nodes_.size());
      for (std::uint32_t place = 0; place < children; ++place) nodes_.add(nodes_[first + place]);
    }
    nodes_.add({move, seat, static_cast<std::uint32_t>(luck.bits())});
    return nodes_[at_].children++;
  }

  /// The first is the root.
  List<Node> nodes_;
  List<std::uint32_t> path_;
  std::uint32_t at_ = 0;
  /// Of the rewards so far. Exploration grows with their range, so that scores need no scaling.
  float least_ = kUntried;
  float most_ = -kUntried;
  float range_ = 1;
};

/// The move for the seat whose turn it is, in a game that has `turns_left` before it is stopped.
template <class Game>
[[gnu::noinline]] int search(const Game& position, const Moves& first_moves, int turns_left,
                             const Batch& batch, Luck& luck) {
  const int searcher = position.seat();
  const Player& player = batch.players[searcher];
  Tree tree;
  Moves legal;
  for (int iteration = 0; iteration < player.iterations; ++iteration) {
    Game game = position;
    if constexpr (HasHide<Game>) game.hide(searcher, luck);
    tree.begin_iteration();
    bool goes_on = true;
    int turn = 0;
    for (; goes_on && turn < turns_left; ++turn) {
      const int move = tree.is_at_leaf() ? random_move(legal, luck)
                                         : tree.descend(checked_seat(game, batch),
                                                        turn == 0 ? first_moves : legal,
                                                        player.exploration, luck);
      game.play(move, luck);
      goes_on = has_moves(game, legal);
    }

    float by_seat[kMostSeats] = {};  // NOLINT(modernize-avoid-c-arrays): <array> is slow to compile
    float* const rewards = by_seat;
    const auto take = [=](int seat, double score) { rewards[seat] = static_cast<float>(score); };
    const Winners winners = goes_on ? kUnfinished : winners_of(game, batch, take);
    for (int seat = 0; seat < batch.seats && !batch.plays_for_score; ++seat)
      rewards[seat] = static_cast<float>(shares_of(seat, winners, batch.seats, HasWon<Game>));
    tree.learn(rewards, batch.seats);
  }
  return tree.best_move();
}

}  // namespace playout::game::inline v1::detail
