#include "sim/stream.hpp"

#include <array>
#include <cmath>

#include "tests/catch.hpp"

namespace playout {

TEST_CASE("the generators give the known answers of their reference programs") {
  Xoshiro128 generator{1, 2, 3, 4};
  for (const std::uint32_t word :
       {641U, 1573767U, 3222811527U, 3517856514U, 836907274U, 4247214768U}) {
    CHECK(generator.next() == word);
  }
  CHECK(SplitMix64::word(1234567, 1) == 6457827717110365317U);
  CHECK(SplitMix64::word(1234567, 2) == 3203168211198807973U);
  CHECK(SplitMix64::word(1234567, 3) == 9817491932198370423U);
}

TEST_CASE("the draws from one word are the digits of one draw below the product of the bounds") {
  for (std::uint64_t game = 0; game < 200; ++game) {
    Stream<8> stream(game_key(1, game), 3);
    const std::uint64_t word = generator_for(game_key(1, game), 3).next();
    const int first = stream.below(7);
    const int second = stream.below(5);
    const int third = stream.below(3);
    REQUIRE((first * 5 + second) * 3 + third == static_cast<int>(word * 105 >> 32));
  }
}

TEST_CASE("all 64 bits of the seed and of the game number matter") {
  for (int bit = 0; bit < 64; ++bit) {
    CHECK(game_key(std::uint64_t{1} << bit, 0) != game_key(0, 0));
    CHECK(game_key(0, std::uint64_t{1} << bit) != game_key(0, 0));
  }
}

TEST_CASE("streams of neighbouring seeds, games and purposes are independent") {
  constexpr int kGames = 256'000;
  std::array<int, 256> seen{};
  for (std::uint64_t game = 0; game < 2 * kGames; game += 2) {
    const auto draw = [](std::uint64_t key, int purpose) {
      return Stream<8>(key, purpose).below(4);
    };
    ++seen[draw(game_key(1, game), 0) * 64 + draw(game_key(2, game), 0) * 16 +
           draw(game_key(1, game + 1), 0) * 4 + draw(game_key(1, game), 1)];
  }
  double chi_square = 0;
  for (const int count : seen) chi_square += std::pow(count - 1000, 2) / 1000;
  CHECK(std::abs(chi_square - 255) < 4 * std::sqrt(2 * 255));
}

}  // namespace playout
