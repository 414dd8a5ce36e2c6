#include "experiments/sevens/explorer.hpp"

namespace playout {

using sevens::Card;
using sevens::CardSet;

CardOdds::CardOdds(sevens::Rules rules, std::span<const double> odds)
    : entries_(sevens::Ranking::kPatterns) {
  sevens::Ranking::for_each_pattern(rules, [&](Card card, CardSet held) {
    Entry& entry = entries_[sevens::Ranking::pattern_of(card, held)];
    entry = {1, sevens::Policy::features(card, held, rules)};
    for (const int feature : entry.features) entry.odds *= odds[feature];
  });
}

Explorer::Explorer(const CardOdds& odds)
    : odds_(odds),
      strategy_(sevens::chosen_in_batches(
          {[this](const sevens::Positions& positions) { choose(positions); },
           sevens::Chooser::kLargestBatch})) {}

void Explorer::begin(std::uint64_t seed, sevens::Games games, int seat) {
  choices_.clear();
  luck_.clear();
  for (std::size_t i = 0; i < games.count; ++i) {
    luck_.push_back({{game_key(seed, games[i]), sevens::seat_purpose(seat)}});
  }
}

double Explorer::total_odds(CardSet playable, CardSet hand) const {
  double total = 0;
  for (const Card card : playable) total += odds_.of(card, hand).odds;
  return total;
}

void Explorer::choose(const sevens::Positions& positions) {
  for (const std::uint32_t game : std::span(positions.games, positions.count)) {
    const CardSet hand(positions.hand[game]);
    const CardSet playable(positions.playable[game]);
    Card chosen = playable.first();
    if (playable != chosen) {
      Luck& luck = luck_[game];
      const int passes = positions.passes[positions.seat * positions.stride + game];
      for (; luck.passes < passes; ++luck.passes) luck.stream.below(1);

      double rest =
          total_odds(playable, hand) * static_cast<double>(luck.stream.bits() >> 11) * 0x1p-53;
      // This loop doesn't branch on the random draw, because the processor couldn't predict it.
      bool is_found = false;
      for (const Card card : playable) {
        const double odds = odds_.of(card, hand).odds;
        chosen = is_found ? chosen : card;
        is_found |= rest < odds;
        rest -= odds;
      }
      choices_.push_back({hand, playable, chosen, game});
    }
    positions.moves[game] = chosen.index();
  }
}

void Explorer::reinforce(std::span<const std::int64_t> gains,
                         std::span<std::uint64_t> gradient) const {
  for (const auto& [hand, playable, chosen, game] : choices_) {
    if (gains[game] == 0) continue;
    const double total = total_odds(playable, hand);
    // The chosen card gains exactly the total that all the playable cards lose, so rounding adds no
    // bias.
    std::uint64_t lost = 0;
    for (const Card card : playable) {
      const CardOdds::Entry& entry = odds_.of(card, hand);
      const std::uint64_t parts =
          gains[game] * static_cast<std::int32_t>(kGradientParts * entry.odds / total);
      for (const int feature : entry.features) gradient[feature] -= parts;
      lost += parts;
    }
    for (const int feature : odds_.of(chosen, hand).features) gradient[feature] += lost;
  }
}

}  // namespace playout
