#include "sim/sevens/ranking.hpp"

#include <stdexcept>

namespace playout::sevens {

void Ranking::set(CardSet held, int score) {
  if (score < kLowestScore || score > kHighestScore) {
    throw std::out_of_range("a card's score must be from -127 to 127");
  }
  ranks_[held.values_in(Suit::kClubs) >> 1] = static_cast<std::uint8_t>(score - kLowestScore + 1);
}

}  // namespace playout::sevens
