#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// A card-ranking strategy as weights that can be learned and saved. A card's score is the sum of
/// the weights of its features, which describe the places beyond it, outward, with `x` for a card
/// that the player holds and `.` for one that others hold:
///
///   card x..x      any card but a seven has just this one, whatever its suit and direction
///   seven ..x...   a seven has one for each of its lanes,
///   reach 3 5      and one for the distances to the player's farthest cards in the two
///
/// The features are those of a low ace. A lane that a high ace makes too long for them has its last
/// two places merged, and a seven's lane that it makes too short gets a `.` at its end.
struct Policy {
  static constexpr int kFormat = 1;
  static constexpr int kFeatures = 63 + 64 + 28;

  /// The features of one card, as indices of `weights`.
  struct Features {
    std::array<int, 3> indices;
    int count;

    const int* begin() const { return indices.data(); }
    const int* end() const { return indices.data() + count; }
  };
  static Features features(Card card, CardSet hand, Rules rules);

  /// Scores are clamped to the range that a Ranking allows.
  Strategy strategy(Rules rules) const;

  friend bool operator==(const Policy&, const Policy&) = default;

  std::array<int, kFeatures> weights{};
};

/// The text of a policy file: its format number, then a line for each weight.
std::string to_string(const Policy& policy);

/// Throws InputError, whose message starts with `source` and the line.
Policy parse_policy(std::string_view text, const std::string& source);

}  // namespace playout::sevens
