#include "sim/sevens/ranking.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace playout::sevens {

Ranking::Ranking(std::span<const std::uint16_t> ranks) : highest_rank_(std::ranges::max(ranks)) {
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    low_bytes_[pattern] = ranks[pattern] & 0xFF;
    high_bytes_[pattern] = ranks[pattern] >> 8;
  }
}

Ranking Ranking::coarsened() const {
  std::vector<std::uint16_t> ranks(kPatterns);
  for (int pattern = 0; pattern < kPatterns; ++pattern) {
    const int rank = high_bytes_[pattern] << 8 | low_bytes_[pattern];
    ranks[pattern] = (rank * kHighestByteRank + highest_rank_ - 1) / highest_rank_;
  }
  return Ranking(ranks);
}

void Ranking::set(CardSet held, int score) {
  if (score < kLowestScore || score > kHighestScore) {
    throw std::out_of_range("a card's score must be from -127 to 127");
  }
  const int rank = score - kLowestScore + 1;
  low_bytes_[values_in(held, Suit::kClubs) >> 1] = static_cast<std::uint8_t>(rank);
  highest_rank_ = std::max(highest_rank_, rank);
}

}  // namespace playout::sevens
