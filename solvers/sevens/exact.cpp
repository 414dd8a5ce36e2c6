#include "solvers/sevens/exact.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include "base/input_error.hpp"

namespace playout::sevens {
namespace {

/// All the positions that have the same number of cards on the table. Every move leads to the next
/// layer.
struct Layer {
  /// A position with no moves is one where `seat` wins with its last card.
  struct Node {
    std::uint8_t seat;
    std::uint8_t moves;
  };
  std::vector<Node> nodes;
  /// For each move of each node, in order, the index of the resulting node in the next layer.
  std::vector<std::uint32_t> targets;
  /// For each node with no moves, in order, each seat's cards or pips left. It is empty if the
  /// objective is wins.
  std::vector<std::array<std::uint16_t, kMostPlayers>> costs;
};

/// Lists every position that can arise, layer by layer.
class PositionLister {
 public:
  PositionLister(Rules rules, const Hands& hands, std::span<const ExactPlayer> players,
                 std::vector<std::uint32_t> places)
      : rules_(rules), hands_(hands), players_(players), places_(std::move(places)) {
    places_.resize(kKeys * rules.players, kAbsent);
  }

  std::vector<Layer> list() {
    std::vector<Layer> layers;
    std::vector<Position> positions;
    for (next_ = {next_to_play(rules_.first_table(), 0, 0)}; !next_.empty();) {
      std::swap(positions, next_);
      next_.clear();
      Layer& layer = layers.emplace_back();
      layer.nodes.reserve(positions.size());
      layer.targets.reserve(kUsualMoves * positions.size());
      for (const Position position : positions) add(position, layer);
      for (const Position position : next_) place_of(position) = kAbsent;
    }
    return layers;
  }

  /// After `list` has finished, every element is kAbsent again, so the vector can be reused for
  /// another deal.
  std::vector<std::uint32_t> take_places() && { return std::move(places_); }

 private:
  /// The cards on the table, and the seat that plays the next card. The forced passes before that
  /// card are skipped.
  struct Position {
    CardSet table;
    /// One octal digit for each lane, which counts that lane's cards on the table. The last lane is
    /// left out, because the digits of all positions in a layer have the same sum.
    std::uint32_t key;
    int seat;
  };
  static constexpr std::size_t kKeys = std::size_t{1} << 3 * (2 * kSuits - 1);
  static constexpr std::uint32_t kAbsent = UINT32_MAX;
  static constexpr std::size_t kUsualMoves = 3;

  static std::uint32_t key_step(Card card) {
    const int lane = 2 * static_cast<int>(card.suit()) + (card.value() > kSeven ? 1 : 0);
    return kKeys / 8 >> 3 * lane;
  }

  std::uint32_t& place_of(Position position) {
    return places_[position.key * rules_.players + position.seat];
  }

  Position next_to_play(CardSet table, std::uint32_t key, int seat) const {
    const CardSet open = rules_.open_cards(table);
    for (;; ++seat) {
      if (seat == rules_.players) seat = 0;
      if (!(hands_[seat] & open).empty()) return {table, key, seat};
    }
  }

  /// The cards that the seat's strategy may play. It is empty if the seat has only one card left,
  /// because the seat then wins.
  CardSet candidates(Position position) const {
    const CardSet hand = hands_[position.seat] - position.table;
    if (hand == hand.first()) return {};
    const CardSet playable = hand & rules_.open_cards(position.table);
    const Ranking* const ranking = players_[position.seat].ranking;
    return ranking == nullptr ? playable : ranking->best(playable, hand);
  }

  void add(Position position, Layer& layer) {
    Layer::Node node{static_cast<std::uint8_t>(position.seat), 0};
    for (const Card card : candidates(position)) {
      const Position after =
          next_to_play(position.table | card, position.key + key_step(card), position.seat + 1);
      std::uint32_t& place = place_of(after);
      if (place == kAbsent) {
        place = next_.size();
        next_.push_back(after);
      }
      layer.targets.push_back(place);
      ++node.moves;
    }
    layer.nodes.push_back(node);
    if (node.moves > 0 || rules_.objective == Objective::kWins) return;
    auto& costs = layer.costs.emplace_back();
    for (int seat = 0; seat < rules_.players; ++seat) {
      costs[seat] = seat == position.seat ? 0 : rules_.cost_of(hands_[seat] - position.table);
    }
  }

  Rules rules_;
  Hands hands_;
  std::span<const ExactPlayer> players_;
  /// The positions of the next layer, and a lookup table from a position to its index in `next_`.
  std::vector<Position> next_;
  std::vector<std::uint32_t> places_;
};

/// Works backwards from the last layer, and removes all but the best move of each clairvoyant seat.
class Pruner {
 public:
  explicit Pruner(std::span<const ExactPlayer> players) : players_(players) {
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      columns_[seat] = players[seat].is_clairvoyant ? width_++ : 0;
    }
  }

  void prune(std::vector<Layer>& layers) {
    if (width_ == 0) return;
    for (std::size_t depth = layers.size(); depth-- > 0;) {
      chances_.assign(layers[depth].nodes.size() * width_, 0);
      prune(layers[depth]);
      std::swap(chances_, later_chances_);
    }
  }

 private:
  void prune(Layer& layer) {
    const std::uint32_t* unread = layer.targets.data();
    std::size_t kept = 0;
    double* chances = chances_.data();
    auto costs = layer.costs.begin();
    for (Layer::Node& node : layer.nodes) {
      std::span targets(unread, node.moves);
      unread += node.moves;
      for (std::size_t seat = 0; targets.empty() && seat < players_.size(); ++seat) {
        if (!players_[seat].is_clairvoyant) continue;
        const double won = seat == node.seat ? 1 : 0;
        chances[columns_[seat]] = layer.costs.empty() ? won : -static_cast<double>((*costs)[seat]);
      }
      if (targets.empty() && !layer.costs.empty()) ++costs;
      if (players_[node.seat].is_clairvoyant) {
        targets = best_of(targets, columns_[node.seat]);
        node.moves = targets.size();
      }
      for (const std::uint32_t target : targets) {
        for (std::size_t column = 0; column < width_; ++column) {
          chances[column] += later_chances_[target * width_ + column] / node.moves;
        }
        layer.targets[kept++] = target;
      }
      chances += width_;
    }
    layer.targets.resize(kept);
  }

  std::span<const std::uint32_t> best_of(std::span<const std::uint32_t> targets,
                                         std::size_t column) const {
    constexpr double kRounding = 1e-12;
    std::span<const std::uint32_t> best;
    double highest = -HUGE_VAL;
    for (const std::uint32_t& target : targets) {
      const double chance = later_chances_[target * width_ + column];
      if (chance <= highest + kRounding) continue;
      best = {&target, 1};
      highest = chance;
    }
    return best;
  }

  std::span<const ExactPlayer> players_;
  /// A layer's chances have a row for each node, and a column for each clairvoyant seat. If the
  /// objective is cards or pips, a "chance" is minus the expected number left, so that higher is
  /// still better.
  std::array<std::size_t, kMostPlayers> columns_{};
  std::size_t width_ = 0;
  std::vector<double> chances_;
  std::vector<double> later_chances_;
};

void add_to(Chance& total, const Chance& part) {
  total.probability += part.probability;
  if (__builtin_add_overflow(total.lines, part.lines, &total.lines)) {
    throw InputError("the deal has over 2^128 lines of play, too many to count exactly");
  }
}

/// Works forwards through the layers with the chance of reaching each position, and adds up each
/// seat's wins.
std::vector<Chance> count_wins(const std::vector<Layer>& layers, int players,
                               std::vector<double>& means) {
  means.assign(players, 0);
  std::vector<Chance> wins(players);
  std::vector<Chance> reached = {{1, 1}};
  std::vector<Chance> next;
  for (const Layer& layer : layers) {
    next.assign(&layer == &layers.back() ? 0 : (&layer + 1)->nodes.size(), {});
    auto target = layer.targets.begin();
    auto costs = layer.costs.begin();
    for (std::size_t i = 0; i < layer.nodes.size(); ++i) {
      const auto [seat, moves] = layer.nodes[i];
      if (moves == 0) {
        add_to(wins[seat], reached[i]);
        if (layer.costs.empty()) continue;
        for (int other = 0; other < players; ++other)
          means[other] += reached[i].probability * (*costs)[other];
        ++costs;
        continue;
      }
      const Chance share{reached[i].probability / moves, reached[i].lines};
      for (int move = 0; move < moves; ++move) add_to(next[*target++], share);
    }
    std::swap(reached, next);
  }
  return wins;
}

}  // namespace

std::string to_string(LineCount lines) {
  std::string digits;
  do {
    digits += static_cast<char>('0' + lines % 10);
    lines /= 10;
  } while (lines != 0);
  std::ranges::reverse(digits);
  return digits;
}

std::vector<Chance> ExactSolver::solve(Rules rules, const Hands& hands,
                                       const std::vector<ExactPlayer>& players) {
  // `places_` is restored only after `list` has finished. So an exception can't leave stale entries
  // in it.
  PositionLister lister(rules, hands, players, std::exchange(places_, {}));
  std::vector<Layer> layers = lister.list();
  places_ = std::move(lister).take_places();
  Pruner(players).prune(layers);
  return count_wins(layers, rules.players, mean_costs_);
}

}  // namespace playout::sevens
