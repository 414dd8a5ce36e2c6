#include "solvers/dimension/scope.hpp"

#include <stdexcept>

#include "base/lists.hpp"
#include "solvers/combinatorics/binomial.hpp"

namespace playout::dimension {

void Scope::add(const Deal& new_cards) {
  if (deck.size() + std::ssize(new_cards) > CardSet::kCapacity) {
    throw std::invalid_argument("a sweep's deck has at most 64 cards");
  }
  added_cards = new_cards;
  for (int number = CardSet::kCapacity - 1; added.size() < std::ssize(new_cards); --number) {
    if (!deck.has(number)) added |= CardSet::only(number);
  }
  deck |= added;
}

Card Scope::card(int number) const {
  return added.has(number) ? added_cards[(added & CardSet::before(number)).size()] : kDeck[number];
}

std::optional<int> Scope::number_of(Card wanted) const {
  for (const int number : deck) {
    if (card(number) == wanted) return number;
  }
  return std::nullopt;
}

std::vector<int> Scope::in_order(CardSet set) const {
  std::vector<int> numbers;
  numbers.reserve(set.size());
  for (const CardSet part : {set - added, set & added}) {
    for (const int number : part) numbers.push_back(number);
  }
  return numbers;
}

Deal Scope::deal(CardSet set) const {
  return list_of(in_order(set), [&](int number) { return card(number); });
}

std::uint64_t Scope::deals_holding(int particular_cards) const {
  const int fixed = required.size() + particular_cards;
  return binomial(deck.size() - fixed, cards - fixed);
}

}  // namespace playout::dimension
