#include "experiments/permutations/walks.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "solvers/include/playout/parallel_permutations.hpp"

namespace playout {
namespace {

void consume(WalkDigest& digest, std::span<const char> permutation) {
  // The compiler must assume that this reads every letter, so it can't skip writing them.
  asm volatile("" : : "r"(permutation.data()) : "memory");
  ++digest.permutations;
  digest.checksum += static_cast<unsigned char>(permutation.back());
}

std::string sorted(std::string word) {
  std::ranges::sort(word);
  return word;
}

}  // namespace

WalkDigest walk_with_iterator(const std::string& word) {
  WalkDigest digest;
  for (const std::span<const char> permutation : Permutations(word)) consume(digest, permutation);
  return digest;
}

WalkDigest walk_in_parallel(const std::string& word) {
  const auto visit = [](WalkDigest& digest, std::span<const char> permutation) {
    consume(digest, permutation);
  };
  return parallel_reduce(Permutations(word), WalkDigest(), visit, [](WalkDigest a, WalkDigest b) {
    return WalkDigest{a.permutations + b.permutations, a.checksum + b.checksum};
  });
}

WalkDigest walk_with_next_permutation(const std::string& word) {
  std::string letters = sorted(word);
  const std::span<char> permutation(letters);
  WalkDigest digest;
  do {
    consume(digest, permutation);
    // NOLINTNEXTLINE(modernize-use-ranges): this function is the benchmark's baseline
  } while (std::next_permutation(permutation.begin(), permutation.end()));
  return digest;
}

WalkDigest walk_and_filter(const std::string& word) {
  const std::string letters = sorted(word);
  std::string permutation = letters;
  std::vector<std::uint8_t> place_of(letters.size());
  std::iota(place_of.begin(), place_of.end(), 0);
  const auto keeps_equal_letters_in_order = [&] {
    for (std::size_t i = 1; i < letters.size(); ++i) {
      if (letters[i - 1] == letters[i] && place_of[i - 1] > place_of[i]) return false;
    }
    return true;
  };
  WalkDigest digest;
  do {
    if (!keeps_equal_letters_in_order()) continue;
    for (std::size_t i = 0; i < letters.size(); ++i) permutation[place_of[i]] = letters[i];
    consume(digest, permutation);
  } while (std::ranges::next_permutation(place_of).found);
  return digest;
}

}  // namespace playout
