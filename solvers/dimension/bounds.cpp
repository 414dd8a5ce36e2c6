#include "solvers/dimension/bounds.hpp"

#include <algorithm>

namespace playout::dimension {

Bounds::Bounds(const Deal& deal, Rules rules) {
  for (const Card card : deal) {
    if (card.is_count()) {
      count_cards_.push_back({card, partner_is_dealt(card, deal)});
    } else {
      placement_cards_ |= CardSet::only(*deck_index(card));
    }
  }
  for (const int index : placement_cards_) {
    const Card card = kDeck[index];
    const auto clash_with = [&](Kind kind) {
      const int other = *deck_index({kind, card.first, card.second});
      if (!placement_cards_.has(other)) return;
      clashes_.push_back(
          {CardSet::only(index) | CardSet::only(other), card.first, card.second, false});
    };
    if (card.kind == Kind::kAdjacent && card.first == card.second) {
      clashes_.push_back({CardSet::only(index), card.first, card.first, true});
    }
    if (card.kind == Kind::kAdjacent) clash_with(Kind::kNotAdjacent);
    if (card.kind == Kind::kBelow && rules == Rules::kClassic) clash_with(Kind::kAbove);
  }
}

int Bounds::count_misses(Mix mix) const {
  return static_cast<int>(std::ranges::count_if(count_cards_, [&](CountCard dealt) {
    return !meets_count_card(mix, dealt.card, dealt.partner_is_dealt);
  }));
}

// The misses of two conflicts may be added only if the conflicts share no card.
int Bounds::placement_misses(Mix mix) const {
  const int code = mix.code();
  const int spheres = mix.spheres();
  int misses = 0;
  CardSet blamed;
  for (const Conflict& conflict : conflicts_) {
    if (conflict.spheres == spheres && (code & conflict.named_digits) == conflict.named_counts &&
        conflict.misses > misses) {
      misses = conflict.misses;
      blamed = conflict.cards;
    }
  }
  const auto clashes_outside = [&](CardSet taken) {
    int found = 0;
    for (const Clash& clash : clashes_) {
      const bool applies = clash.needs_lone_sphere ? mix[clash.first] == 1
                                                   : mix[clash.first] > 0 && mix[clash.second] > 0;
      if (applies && (clash.cards & taken).empty()) {
        ++found;
        taken |= clash.cards;
      }
    }
    return found;
  };
  return std::max(misses + clashes_outside(blamed), clashes_outside(CardSet()));
}

void Bounds::add_conflict(CardSet cards, int misses, Mix mix) {
  Mix named;
  for (const int index : cards) {
    named.counts[kDeck[index].first] = named.counts[kDeck[index].second] = kSpheresPerColour;
  }
  conflicts_.push_back({cards, misses, mix.spheres(), named.code(), mix.code() & named.code()});
}

}  // namespace playout::dimension
