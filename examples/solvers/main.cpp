// Solves a deal of Dimension, scores a science hand, and walks some permutations.
#include <cstdio>
#include <functional>

#include <playout/dimension.hpp>
#include <playout/parallel_permutations.hpp>
#include <playout/permutations.hpp>
#include <playout/science.hpp>

int main() {  // NOLINT(bugprone-exception-escape): the input is fixed
  const auto best = solve(playout::dimension::parse_deal("G|G,B|K,O|W,WxK,BxB,GxK"));
  std::printf("%s scores %d\n", to_string(best.board).c_str(), best.score.points);

  const playout::science::Hand hand{.symbols = {.tablets = 1, .gears = 1, .compasses = 2},
                                    .jokers = 2};
  std::printf("the hand scores %d\n", score(hand));

  for (const std::span<const char> pair : playout::Permutations("KKW", 2)) {
    std::printf("%c%c ", pair[0], pair[1]);
  }
  const auto count_if_ends_match = [](int& count, std::span<const char> word) {
    count += word.front() == word.back() ? 1 : 0;
  };
  std::printf(
      "and %d words end as they begin\n",
      parallel_reduce(playout::Permutations("KKKWWBBGGOO"), 0, count_if_ends_match, std::plus()));
}
