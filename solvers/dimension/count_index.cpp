#include "solvers/dimension/count_index.hpp"

#include <algorithm>
#include <array>

#include <tbb/parallel_for.h>

#include "solvers/combinatorics/binomial.hpp"
#include "solvers/dimension/score.hpp"

namespace playout::dimension {
namespace {

using Bits = std::vector<std::uint64_t>;

/// For each count card, the sets that hold it.
using Holders = std::array<Bits, CardSet::kCapacity>;

void add_sets(CardSet chosen, CardSet choices, int wanted, std::vector<CardSet>& sets) {
  if (wanted == 0) sets.push_back(chosen);
  if (wanted <= 0) return;
  for (const int card : choices) {
    add_sets(chosen | CardSet::only(card), choices - CardSet::through(card), wanted - 1, sets);
  }
}

/// The rows of `CountIndex::within` for 0 to `most_misses`, one after another.
Bits tabulate(Mix mix, int most_misses, const Scope& scope, const Holders& holders) {
  const std::size_t words = holders[0].size();
  Bits within((most_misses + 1) * words, ~std::uint64_t{0});
  Bits not_missed(words);
  for (const int index : scope.count_cards()) {
    const Card card = scope.card(index);
    const std::optional<int> other = partner(card) ? scope.number_of(*partner(card)) : std::nullopt;
    const Bits& paired = holders[other.value_or(index)];
    const std::uint64_t met_alone = meets_count_card(mix, card, false) ? ~std::uint64_t{0} : 0;
    const std::uint64_t met_paired =
        meets_count_card(mix, card, other.has_value()) ? ~std::uint64_t{0} : 0;
    for (std::size_t w = 0; w < words; ++w) {
      not_missed[w] = ~holders[index][w] | (paired[w] & met_paired) | (~paired[w] & met_alone);
    }
    for (int misses = most_misses; misses > 0; --misses) {
      std::uint64_t* const row = within.data() + misses * words;
      const std::uint64_t* const with_fewer = row - words;
      for (std::size_t w = 0; w < words; ++w) row[w] = (row[w] & not_missed[w]) | with_fewer[w];
    }
    for (std::size_t w = 0; w < words; ++w) within[w] &= not_missed[w];
  }
  return within;
}

}  // namespace

std::uint64_t CountIndex::most_sets(const Scope& scope) {
  const int choices = scope.count_cards().size();
  return binomial(choices, std::min(scope.cards, choices / 2));
}

CountIndex::CountIndex(const Scope& scope, int size) : within_(Mix::kCodes) {
  const CardSet required = scope.required & scope.count_cards();
  if (size + (scope.required - required).size() <= scope.cards) {
    add_sets(required, scope.count_cards() - required, size - required.size(), sets_);
  }
  words_ = (sets_.size() + 63) / 64;
  if (words_ > 1) words_ = (words_ + kBlockWords - 1) / kBlockWords * kBlockWords;

  Holders holders;
  holders.fill(Bits(words_));
  for (std::size_t i = 0; i < sets_.size(); ++i) {
    for (const int card : sets_[i]) holders[card][i / 64] |= std::uint64_t{1} << (i % 64);
  }
  tbb::parallel_for(0, Mix::kCodes, [&](int code) {
    const Mix mix = Mix::from_code(code);
    if (mix.spheres() > kMostSpheres) return;
    within_[code] = tabulate(mix, std::min(size, mix.spheres() / kMissPenalty), scope, holders);
  });
}

}  // namespace playout::dimension
