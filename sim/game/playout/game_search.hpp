// The strategy `mcts`: single-observer information set UCT (Cowling, Powley and Whitehouse, 2012).
//
// A node stands for a sequence of moves, and ignores the random events between them. Each iteration
// calls `hide` again, and uses the random stream of the seat that is searching. So the search never
// sees a real hidden card or a real future roll.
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
    current_ = 0;
  }

  /// Whether the latest move had never been tried, so that the rollout starts here.
  bool is_at_leaf() const { return current_ != 0 && nodes_[current_].visits == 0; }

  /// Follows the legal move with the highest upper confidence bound, and returns that move.
  /// `exploration` is `Player::exploration`.
  int descend(int seat, const Moves& legal, const float* exploration, Luck& luck) {
    float highest = -kUntried;
    std::uint32_t best = 0;
    std::uint32_t tie_breaker = 0;
    for (int i = 0; i < legal.size(); ++i) {
      const std::uint32_t place = child_for(seat, legal[i], static_cast<std::uint32_t>(i), luck);
      Node& child = nodes_[nodes_[current_].first + place];
      // Without this limit, a move that is listed twice could index past `exploration`.
      child.times_legal += child.times_legal <= nodes_[0].visits ? 1 : 0;
      const float bound = child.mean + range_ * exploration[child.times_legal] * child.uncertainty;
      if (bound > highest || (bound == highest && child.tie_breaker > tie_breaker)) {
        highest = bound;
        best = place;
        tie_breaker = child.tie_breaker;
      }
    }
    current_ = nodes_[current_].first + best;
    path_.add(current_);
    return nodes_[current_].move;
  }

  /// Credits each move of this iteration with the reward of the seat that made it.
  void back_up(const float* rewards, int seats) {
    for (int seat = 0; seat < seats; ++seat) {
      least_ = rewards[seat] < least_ ? rewards[seat] : least_;
      most_ = rewards[seat] > most_ ? rewards[seat] : most_;
    }
    // While all rewards are equal, any positive range makes the search try the moves in turn.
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

  /// The first move with the most visits. A tie goes to the best mean.
  int best_move() const {
    const Node* best = &nodes_[nodes_[0].first];
    for (std::uint32_t i = 1; i < nodes_[0].children; ++i) {
      const Node& node = nodes_[nodes_[0].first + i];
      const bool wins_tie =
          node.mean == best->mean ? node.tie_breaker > best->tie_breaker : node.mean > best->mean;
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
    /// A random number that decides between equally good moves. Using the order of the moves would
    /// bias the choice.
    std::uint32_t tie_breaker = 0;
    float mean = kUntried;
    /// 1 over the square root of the visits.
    float uncertainty = 0;
    std::uint32_t visits = 0;
    /// How often the move was legal when its parent was visited.
    std::uint32_t times_legal = 0;
    /// The children are stored consecutively, from the index `first`.
    std::uint32_t first = 0;
    std::uint32_t children = 0;
  };

  /// Returns the move's index among the children of the current node, and adds a child if the move
  /// is new. The index `likely` is tried first.
  std::uint32_t child_for(int seat, int move, std::uint32_t likely, Luck& luck) {
    const std::uint32_t first = nodes_[current_].first;
    const std::uint32_t children = nodes_[current_].children;
    const auto is_at = [&](std::uint32_t place) {
      return nodes_[first + place].move == move && nodes_[first + place].seat == seat;
    };
    if (likely < children && is_at(likely)) return likely;
    for (std::uint32_t place = 0;
         nodes_[current_].visits > (current_ == 0 ? 0 : 1) && place < children; ++place) {
      if (is_at(place)) return place;
    }
    // To make room for one more child, the others are first copied to the end of the list.
    if (first + children != nodes_.size()) {
      nodes_[current_].first = static_cast<std::uint32_t>(nodes_.size());
      for (std::uint32_t place = 0; place < children; ++place) nodes_.add(nodes_[first + place]);
    }
    nodes_.add({move, seat, static_cast<std::uint32_t>(luck.bits())});
    return nodes_[current_].children++;
  }

  /// `nodes_[0]` is the root.
  List<Node> nodes_;
  List<std::uint32_t> path_;
  std::uint32_t current_ = 0;
  /// The lowest and highest rewards so far. Exploration is proportional to their range, so scores
  /// of any size work.
  float least_ = kUntried;
  float most_ = -kUntried;
  float range_ = 1;
};

/// Chooses a move for the seat whose turn it is. The game will be stopped after `turns_left` more
/// turns.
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
    tree.back_up(rewards, batch.seats);
  }
  return tree.best_move();
}

}  // namespace playout::game::inline v1::detail
