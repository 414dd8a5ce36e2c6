// Judging moves by playing on from them, many times, with the hidden hands sampled afresh.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "sim/sevens/lookahead/hidden_hands.hpp"
#include "sim/sevens/lookahead/likely_deals.hpp"
#include "sim/sevens/ranking.hpp"

namespace playout::sevens {

/// Samples come in multiples of this, the number of games in the widest vector.
inline constexpr int kSampleBlock = 64;

/// A game's score is this, minus `Rules::cost_of` the player's last hand. So it is 1 for a win and
/// 0 for a loss, if wins are the objective. A score is one byte, so pips past 255 count as 255.
constexpr int top_score(Rules rules) { return rules.objective == Objective::kWins ? 1 : 255; }

/// A move, a plan for the rest of the game, and how they did in the latest samples.
struct Candidate {
  Move move;
  /// The cards left after it, from the one that the player least likes to play to its favourite.
  std::vector<Card> preference;
  /// The score in each sample: see `top_score`.
  std::array<std::uint8_t, kMostSamples> scores{};

  int total() const;
  /// The sum of the squared differences in score. If wins are the objective, that is the number of
  /// samples that only one of the two candidates won.
  int disagreements(const Candidate& other) const;
};

/// The playable cards in sort order, and last a pass if the view allows it, each with the
/// preference of `ranking`.
std::vector<Candidate> candidates_in(const View& view, const Ranking& ranking);

/// Whether HiddenHands can draw the deals. Otherwise they come from the chain of LikelyDeals.
bool has_exact_deals(Rules rules, const OpponentModel& model);

/// After the move, the player follows its preference and the others their models.
class Rollouts {
 public:
  /// Where the deals of the hidden cards come from.
  using Sampler = std::variant<HiddenHands, LikelyDeals>;

  /// What the vector code needs of the position.
  struct Start {
    /// Without its history, which the caller may free.
    View view;
    Sampler sampler;
    /// The opponents' rankings, each with ranks that fit in a byte.
    std::array<std::shared_ptr<const Ranking>, kMostPlayers - 1> fast_model;
  };

  /// Some deal must agree with the view. The model's rankings must outlive this.
  explicit Rollouts(const View& view, const OpponentModel& model = {});

  /// Whether its samples come from HiddenHands, and so are exact, independent and quick to draw.
  bool is_exact() const { return std::holds_alternative<HiddenHands>(start_.sampler); }

  /// A copy that draws this many deals once, and then reuses them in rotation. Only one thread may
  /// use that copy. If `is_exact`, there is no need for a pool, and the copy has none.
  Rollouts with_pool(std::uint64_t key, int deals) const;

  /// Plays every candidate out on the same `samples` deals, with the same luck for the others.
  /// Each `key` gives the same samples on every machine, independent of those of other keys. Unless
  /// `is_exact`, the samples of one key are correlated.
  void play(std::uint64_t key, int samples, std::span<Candidate> candidates) const;

 private:
  Start start_;
  int burn_in_;
  std::vector<LikelyDeal> pool_;
  mutable std::size_t next_in_pool_ = 0;
};

}  // namespace playout::sevens
