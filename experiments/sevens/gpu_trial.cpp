#include "experiments/sevens/gpu_trial.hpp"

#include "experiments/driver/cluster/launcher.hpp"
#include "experiments/sevens/options.hpp"

namespace playout {
namespace {

/// Games in a chunk, over all contestants: enough to keep a large GPU busy, and few enough that
/// their bits take at most 8 MiB there, and an interrupt is soon heard.
constexpr std::uint64_t kSmallestChunk = 1 << 22;
constexpr std::uint64_t kLargestChunk = 1 << 26;

void add_sums(const sevens::gpu::Job& job, std::span<const std::uint64_t> sums,
              const TrialLayout& layout, Tally& tally) {
  namespace gpu = sevens::gpu;
  tally.counts[layout.games_with_pips()] += job.end - job.begin;
  for (int contestant = 0; contestant < job.contestants; ++contestant) {
    const auto own = sums.subspan(gpu::Job::index_of(contestant, 0));
    for (int seat = 0; seat < job.rules.players; ++seat) {
      tally.counts[TrialLayout::wins(contestant, seat)] += own[gpu::kWins + seat];
    }
    tally.counts[TrialLayout::cards_left(contestant)] += own[gpu::kCardsLeft];
    tally.counts[TrialLayout::passes(contestant)] += own[gpu::kPasses];
    tally.counts[layout.pips_left(contestant)] += own[gpu::kPipsLeft];
    tally.counts[layout.times_out(contestant)] += own[gpu::kTimesOut];
  }
  layout.shared_wins().add(tally.counts, [&](int later, int earlier) {
    return sums[job.index_of_both_won(later, earlier)];
  });
}

std::vector<const sevens::Ranking*> rankings_of(const Trial& trial) {
  auto rankings = list_of(trial.contestants, &sevens::Strategy::ranking);
  for (const auto& opponent : trial.opponents) rankings.push_back(opponent.value().ranking());
  return rankings;
}

}  // namespace

Option engine_option_with_gpu() {
  Option option = engine_option();
  option.type = choice_type({"auto", "scalar", "vector", "gpu"});
  return option;
}

void check_gpu(const Settings& settings, const Trial& trial) {
  if (settings.text("engine") != "gpu") return;
  const auto refuse = [&](const std::string& what) {
    settings.refuse("engine", "the gpu engine can't " + what + "; use auto");
  };
  if (trial.logs_games) refuse("log games");
  if (compares_means(trial.rules)) refuse("compare cards or pips");
  if (!trial.groupings.empty()) refuse("split games by hand");
  std::vector<sevens::Strategy> strategies = trial.contestants;
  for (const std::optional<sevens::Strategy>& opponent : trial.opponents) {
    opponent ? strategies.push_back(*opponent) : refuse("play against self");
  }
  for (const sevens::Strategy& strategy : strategies) {
    if (strategy.kind() == sevens::Strategy::Kind::kPosition) refuse("run " + quote(strategy.name));
  }
  if (const auto obstacle = sevens::gpu::obstacle(find_launcher().local_rank))
    settings.refuse("engine", *obstacle + "; use auto");
}

Work gpu_trial_work(const Trial& trial, std::uint64_t games, const OpenDevice& open) {
  const auto contestants = static_cast<int>(trial.contestants.size());
  Work work = trial_work(trial, games);
  work.grain = kSmallestChunk / contestants;
  work.largest_chunk = kLargestChunk / contestants;
  work.make_worker = [&trial, contestants, open]() -> Worker {
    return [&trial, contestants,
            device = open(find_launcher().local_rank, rankings_of(trial))](Chunk& chunk) {
      const sevens::gpu::Job job{trial.rules, trial.seed, chunk.begin, chunk.end, contestants};
      add_sums(job, device(job), TrialLayout(trial), chunk.tally);
    };
  };
  return work;
}

}  // namespace playout
