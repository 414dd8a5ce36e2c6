#include "experiments/sevens/gpu_game.hpp"

#include "sim/sevens/strategies/farthest.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "tests/catch.hpp"
#include "tests/gpu/on_processor.hpp"

namespace playout {
namespace {

sevens::gpu::Device open_processor(int /*local_rank*/,
                                   const std::vector<const sevens::Ranking*>& rankings) {
  return [rankings, sums = std::vector<std::uint64_t>()](const sevens::gpu::Job& job) mutable {
    std::vector<std::uint32_t> won(job.contestants * words_each(job), UINT32_MAX);
    sums.assign(job.sums(), 0);
    sevens::gpu::launch_on_processor(job, {rankings.data(), won.data(), sums.data()});
    return std::span<const std::uint64_t>(sums);
  };
}

void compare_with_vector_engine(sevens::Rules rules, std::uint64_t begin, std::uint64_t end) {
  Trial trial{.game = std::make_shared<SevensGame>(StrategyMaker{rules}, UINT64_MAX),
              .contestants = {lanes(rules), sevens::Strategy(), farthest(rules)}};
  trial.opponents.assign(rules.players - 1, sevens::Strategy());
  trial.opponents.back() = lanes(rules);
  const auto tally_of = [&](const Work& work) {
    Chunk chunk{begin, end, work.empty};
    work.make_worker()(chunk);
    // A seat that has no game may be left out of a part, or be there with zeros.
    for (auto& [name, sums] : chunk.tally.parts) sums.resize(100);
    return chunk.tally;
  };
  CHECK((tally_of(gpu_trial_work(trial, end, open_processor)) == tally_of(trial_work(trial, end))));
}

}  // namespace

TEST_CASE("the GPU's code, run on the processor, gives the vector engine's tallies") {
  using sevens::Opening;
  sevens::Rules rules =
      GENERATE(sevens::Rules{}, sevens::Rules{.free_passes = 2, .ace_high = true},
               sevens::Rules{.opening = Opening::kHearts}, sevens::Rules{.opening = Opening::kLaid},
               sevens::Rules{.opening = Opening::kLaid, .pass_limit = 3},
               sevens::Rules{.opening = Opening::kSpades, .ace_high = true, .pass_limit = 0});
  rules.players = GENERATE(range(sevens::kFewestPlayers, sevens::kMostPlayers + 1));
  compare_with_vector_engine(rules, 5'000'000'003, 5'000'000'400);
}

TEST_CASE("the GPU's code counts each game once, however many blocks they fill", "[slow]") {
  for (const std::uint64_t games : {1, 8192, 8193, 270'001}) {
    compare_with_vector_engine({.players = 2}, 7, 7 + games);
  }
}

}  // namespace playout
