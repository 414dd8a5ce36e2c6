#include "experiments/sevens/gpu_trial.hpp"

#include "experiments/driver/driver.hpp"
#include "sim/sevens/strategies/farthest.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

using sevens::gpu::GameBlock;

/// Runs the GPU's threads one after another, on the processor.
sevens::gpu::Device open_processor(const std::vector<const sevens::Ranking*>& rankings) {
  return [rankings, blocks = std::vector<GameBlock>()](sevens::gpu::Job job) mutable {
    job.rankings = rankings.data();
    blocks.clear();
    while (blocks.size() < job.blocks()) blocks.push_back(play_block(job, blocks.size()));
    return std::span<const GameBlock>(blocks);
  };
}

}  // namespace

TEST_CASE("the GPU's code, run on the processor, gives the vector engine's tallies") {
  const sevens::Rules rules =
      GENERATE(sevens::Rules{}, sevens::Rules{.players = 2, .ace_high = true},
               sevens::Rules{7, sevens::Opening::kHearts});
  Trial trial{
      .rules = rules, .seed = UINT64_MAX, .contestants = {lanes(rules), {}, farthest(rules)}};
  trial.opponents = field_of({}, rules.players - 1);
  trial.opponents.back() = lanes(rules);

  const Milestones expected = Driver().run(trial_work(trial, 3001));
  const Milestones found = Driver().run(gpu_trial_work(trial, 3001, open_processor));
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK(found[i].tally.counts == expected[i].tally.counts);
}

}  // namespace playout
