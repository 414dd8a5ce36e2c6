#include "solvers/include/playout/permutations.hpp"

#include <list>
#include <ranges>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "solvers/combinatorics/binomial.hpp"
#include "solvers/include/playout/parallel_permutations.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

static_assert(std::ranges::input_range<Permutations<int>>);

using Words = std::vector<std::string>;

std::string text(std::span<const char> letters) { return {letters.begin(), letters.end()}; }

Words by_standard_library(std::string word) {
  Words all;
  std::ranges::sort(word);
  do {
    all.push_back(word);
  } while (std::ranges::next_permutation(word).found);
  return all;
}

const Words samples{"",
                    "A",
                    "BA",
                    "AAAAAAAA",
                    "BANANA",
                    "GFEDCBA",
                    "AAAAAAAAB",
                    "ABBBBBBBB",
                    "KKKWWBBGO",
                    "AAAAABBBBBB",
                    "AAAAAAAAAAAAABBC",
                    "AAAAAAAAAAAAAABBC",
                    "AAAAAAAAABBBBBBBBB",
                    "ABBBBBBBBCC"};

TEST_CASE("permutations come as std::next_permutation gives them, and rank by position") {
  for (const std::string& word : samples) {
    CAPTURE(word);
    const Words expected = by_standard_library(word);
    const Permutations permutations(word);
    Words walked;
    for (const auto permutation : permutations) walked.push_back(text(permutation));
    CHECK(walked == expected);
    CHECK(permutations.count() == expected.size());
    for (std::size_t rank = 0; rank < expected.size(); rank += 1 + rank / 8) {
      CHECK(permutations.rank(expected[rank]) == rank);
      CHECK(text(permutations.unrank(rank)) == expected[rank]);
    }
  }
}

TEST_CASE("skipping a prefix lands on the first permutation without it, and the walk goes on") {
  for (const std::string& word : samples) {
    const Words all = by_standard_library(word);
    const Permutations permutations(word);
    for (std::size_t length = 0; length <= word.size(); ++length) {
      CAPTURE(word, length);
      std::size_t at = 0;
      bool agrees = true;
      auto walker = permutations.begin();
      for (int turn = 0; at < all.size(); ++turn) {
        agrees = agrees && walker != permutations.end() && text(*walker) == all[at];
        const std::string& left = all[at++];
        if (turn % 200 < 197) {
          ++walker;
          continue;
        }
        while (at < all.size() && all[at].starts_with(left.substr(0, length))) ++at;
        const std::ptrdiff_t kept = walker.skip_prefix(length);
        agrees = agrees && (at == all.size() ||
                            kept == std::ranges::mismatch(left, all[at]).in1 - left.begin());
      }
      CHECK(agrees);
      CHECK((walker == permutations.end()));
    }
  }
}

TEST_CASE("rows are the same with and without the processor's byte shuffle") {
  const permuting::ByteRow row{9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 20, 20, 21, 22, 22, 200};
  const std::array<permuting::ByteRow, 2> first{{{}, row}};
  std::vector<permuting::ByteRow> chosen(2 * permuting::kMostTailOrders);
  std::vector<permuting::ByteRow> bytewise = chosen;
  CHECK(permuting::write_tail_orders(first.data(), row.size(), chosen.data()) == 180);
  permuting::shuffle_bytewise(row, permuting::tail_orders(0b10110), &bytewise[1]);
  CHECK((chosen == bytewise));
}

TEST_CASE("a walk from the middle of a long word goes as std::next_permutation does") {
  for (const std::size_t size : {16, 17, 31, 32, 33}) {
    std::string word;
    for (std::size_t i = 0; i < size; ++i) word += static_cast<char>('A' + i % 3);
    const Permutations permutations(word);
    auto walker = permutations.from(permutations.count() / 3 - 2500);
    word = text(*walker);
    bool agrees = true;
    for (int step = 0; step < 5000; ++step) {
      std::ranges::next_permutation(word);
      agrees = agrees && text(*++walker) == word;
    }
    CAPTURE(size);
    CHECK(agrees);
  }
}

TEST_CASE("any ordered values can be permuted") {
  std::vector<Words> walked;
  for (const auto words : Permutations<std::string>{"to", "be", "to"})
    walked.emplace_back(words.begin(), words.end());
  CHECK(walked == std::vector<Words>{{"be", "to", "to"}, {"to", "be", "to"}, {"to", "to", "be"}});
}

TEST_CASE("a count is exact up to 64 bits, and an error past them") {
  CHECK(Permutations(std::string("ABCDEFGHIJKLMNOPQRST")).count() == 2'432'902'008'176'640'000U);
  const Permutations halves(std::string(33, 'A') + std::string(34, 'B'));
  CHECK(halves.count() == 14'226'520'737'620'288'370U);
  CHECK(binomial(67, 33) == halves.count());
  CHECK(halves.rank(halves.unrank(halves.count() - 1)) == halves.count() - 1);
  CHECK_THROWS_AS(halves.unrank(halves.count()), std::out_of_range);
  CHECK_THROWS_AS(halves.rank(std::string("AB")), std::invalid_argument);

  const Permutations too_many(std::string("ABCDEFGHIJKLMNOPQRSTU"));
  CHECK_THROWS_AS(too_many.count(), std::overflow_error);
  CHECK(text(*++too_many.begin()) == "ABCDEFGHIJKLMNOPQRSUT");
}

TEST_CASE("shorter permutations are the distinct starts of the whole ones") {
  for (const std::string word : {"", "A", "AAAA", "BANANA", "KKKWWBGO"}) {
    for (std::size_t length = 0; length <= word.size() + 1; ++length) {
      CAPTURE(word, length);
      std::set<std::string> starts;
      for (const std::string& whole : by_standard_library(word)) {
        if (length <= whole.size()) starts.insert(whole.substr(0, length));
      }
      const Words expected(starts.begin(), starts.end());
      const Permutations permutations(word, length);
      Words walked;
      for (const auto permutation : permutations) walked.push_back(text(permutation));
      CHECK(walked == expected);
      CHECK(permutations.count() == expected.size());
      for (std::size_t rank = 1; rank < expected.size(); rank += 1 + rank / 4) {
        CHECK(permutations.rank(expected[rank]) == rank);
        CHECK(text(permutations.unrank(rank)) == expected[rank]);
        CHECK(text(*++permutations.from(rank - 1)) == expected[rank]);
      }
      CHECK_THROWS_AS(permutations.from(expected.size()), std::out_of_range);
    }
  }
}

TEST_CASE("values may come from any range, and may be truths") {
  const std::vector<int> numbers = {2, 1, 2};
  std::istringstream stream("2 1 2");
  CHECK(Permutations(std::span(numbers)).unrank(1) == numbers);
  CHECK(Permutations(std::list(numbers.begin(), numbers.end())).rank({2, 2, 1}) == 2);
  CHECK(Permutations(std::views::istream<int>(stream)).count() == 3);
  CHECK(Permutations(std::views::iota(0, 5), 2).count() == 20);
  CHECK(Permutations("AAB").rank("BAA") == 2);

  std::vector<bool> truths(9);
  truths[7] = truths[8] = true;
  const Permutations permutations(truths);
  std::size_t rank = 0;
  for (const std::span<const bool> walked : permutations) {
    CHECK(std::ranges::equal(walked, truths));
    CHECK(permutations.unrank(rank++) == truths);
    std::next_permutation(truths.begin(), truths.end());  // NOLINT(modernize-use-ranges)
  }
  CHECK(rank == 36);
}

TEST_CASE("any rank that fits in 64 bits is found, however many permutations there are") {
  const Permutations letters("ABCDEFGHIJKLMNOPQRSTU");
  CHECK(text(letters.unrank(1)) == "ABCDEFGHIJKLMNOPQRSUT");
  // Each first letter has 20! permutations.
  CHECK(letters.rank("HABCDEFGIJKLMNOPQRSTU") == 7 * 2'432'902'008'176'640'000U);
  CHECK(letters.rank(letters.unrank(UINT64_MAX)) == UINT64_MAX);
  CHECK_THROWS_AS(letters.rank(*++letters.from(UINT64_MAX)), std::overflow_error);
  CHECK_THROWS_AS(letters.rank("UTSRQPONMLKJIHGFEDCBB"), std::invalid_argument);

  const Permutations tens(std::views::iota(0, 1000), 10);
  CHECK(tens.unrank(991) == std::vector{0, 1, 2, 3, 4, 5, 6, 7, 9, 8});
}

TEST_CASE("a parallel walk meets every permutation once, and joins its pieces in order") {
  const std::string word = "KKKWWBBGGO";
  const Words walked = parallel_reduce(
      Permutations(word), Words(),
      [](Words& seen, std::span<const char> permutation) { seen.push_back(text(permutation)); },
      [](Words earlier, const Words& later) {
        earlier.insert(earlier.end(), later.begin(), later.end());
        return earlier;
      });
  CHECK((walked == by_standard_library(word)));
}

}  // namespace
}  // namespace playout
