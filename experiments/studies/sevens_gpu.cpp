#include "experiments/studies/sevens_gpu.hpp"

#include "experiments/studies/sevens_options.hpp"

namespace playout {
namespace {

using sevens::gpu::Stint;

/// Games in a chunk, over all contestants: enough to keep a large GPU busy, and few enough that
/// their stints take at most 16 MB.
constexpr std::uint64_t kSmallestChunk = 1 << 22;
constexpr std::uint64_t kLargestChunk = 1 << 26;

void add_stints(const sevens::gpu::Job& job, std::span<const Stint> stints, Tally& tally) {
  const TrialLayout layout{static_cast<std::size_t>(job.contestants)};
  const auto stints_of = [&](int contestant, int seat) {
    return stints.subspan(job.first_stint(contestant, seat), job.stints_in_seat());
  };
  for (int contestant = 0; contestant < job.contestants; ++contestant) {
    for (int seat = 0; seat < job.rules.players; ++seat) {
      const std::span<const Stint> own = stints_of(contestant, seat);
      for (const Stint& stint : own) {
        tally.counts[TrialLayout::wins(contestant, seat)] += count_bits(stint.won);
        tally.counts[TrialLayout::cards_left(contestant)] += stint.cards_left;
        tally.counts[TrialLayout::passes(contestant)] += stint.passes;
      }
      for (int earlier = 0; earlier < contestant; ++earlier) {
        const std::span<const Stint> other = stints_of(earlier, seat);
        for (std::size_t i = 0; i < own.size(); ++i) {
          tally.counts[layout.shared_wins(contestant, earlier)] +=
              count_bits(own[i].won & other[i].won);
        }
      }
    }
  }
}

std::vector<const sevens::Ranking*> rankings_of(const Trial& trial) {
  std::vector<const sevens::Ranking*> rankings;
  for (const auto* strategies : {&trial.contestants, &trial.opponents}) {
    for (const sevens::Strategy& strategy : *strategies) rankings.push_back(strategy.ranking.get());
  }
  return rankings;
}

}  // namespace

Option engine_option_with_gpu() {
  Option option = engine_option();
  option.type = choice_type({"auto", "scalar", "vector", "gpu"});
  return option;
}

void check_gpu(const Settings& settings) {
  if (settings.text("engine") != "gpu") return;
  if (settings.is_on("log_games"))
    settings.refuse("engine", "the gpu engine can't log games; use auto");
  if (const auto obstacle = sevens::gpu::obstacle())
    settings.refuse("engine", *obstacle + "; use auto");
}

Work gpu_trial_work(const Trial& trial, std::uint64_t games, const OpenDevice& open) {
  const auto contestants = static_cast<int>(trial.contestants.size());
  Work work = trial_work(trial, games);
  work.grain = kSmallestChunk / contestants;
  work.largest_chunk = kLargestChunk / contestants;
  work.make_worker = [&trial, contestants, open]() -> Worker {
    return [&trial, contestants, device = open(rankings_of(trial))](Chunk& chunk) {
      const sevens::gpu::Job job{trial.rules, trial.seed, chunk.begin, chunk.end, contestants};
      add_stints(job, device(job), chunk.tally);
    };
  };
  return work;
}

}  // namespace playout
