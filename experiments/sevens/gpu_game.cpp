#include "experiments/sevens/gpu_game.hpp"

#include "experiments/driver/cluster/launcher.hpp"

namespace playout {
namespace {

namespace gpu = sevens::gpu;

/// The limits on the games in a chunk, counting every contestant's. The smallest chunk keeps a
/// large GPU busy. The largest needs at most 8 MiB of GPU memory for its wins, and ends soon enough
/// for Ctrl-C to work.
constexpr std::uint64_t kSmallestChunk = 1 << 22;
constexpr std::uint64_t kLargestChunk = 1 << 26;

void add_sums(const gpu::Job& job, std::span<const std::uint64_t> sums, Tally& tally) {
  const std::vector<Measure> measures = sevens_scoring(job.rules).measures;
  const int seats = job.rules.players;
  std::vector<Wide> wins(job.contestants);
  for (int i = 0; i < job.contestants; ++i) {
    const auto own = sums.subspan(gpu::Job::index_of(i, 0));
    for (int seat = 0; seat < seats; ++seat) {
      TallyPart(measures[kWin], by_seat(seats))
          .add(tally, i, seat,
               sums_of_wins(games_with_remainder(seat, seats, job.begin, job.end),
                            own[gpu::kWins + seat]));
      wins[i] += own[gpu::kWins + seat];
    }
    for (const auto& [measure, sum] : {std::pair(kCardsLeft, gpu::kCardsLeft),
                                       {kPasses, gpu::kPasses},
                                       {kPipsLeft, gpu::kPipsLeft},
                                       {kOut, gpu::kTimesOut}}) {
      TallyPart(measures[measure]).add(tally, i, 0, {job.end - job.begin, own[sum]});
    }
    for (int other = 0; other < i; ++other) {
      const Wide both = sums[job.index_of_both_won(i, other)];
      add_squared_gaps(tally, i, other, wins[i] + wins[other] - 2 * both);
    }
  }
}

class GpuGame : public SevensGame {
 public:
  using SevensGame::SevensGame;

  void check(const Trial& trial) const override {
    SevensGame::check(trial);
    if (const auto obstacle = gpu::obstacle(find_launcher().local_rank)) refuse_engine(*obstacle);
  }

  Work work_for(const Trial& trial, std::uint64_t games) const override {
    return gpu_trial_work(trial, games);
  }
};

}  // namespace

GameKind sevens_kind_with_gpu() {
  GameKind kind = sevens_kind();
  kind.simulate.engine_options = {engine_option({"auto", "scalar", "vector", "gpu"})};
  kind.open = [open = kind.open](const Settings& settings, Environment& environment,
                                 const Results* results) -> std::shared_ptr<Game> {
    if (settings.text("engine") != "gpu") return open(settings, environment, results);
    return std::make_shared<GpuGame>(settings, environment, results);
  };
  return kind;
}

Work gpu_trial_work(const Trial& trial, std::uint64_t games, const OpenDevice& open) {
  const auto ranking_of = [](const AnyStrategy& strategy) {
    return sevens_strategy(strategy).ranking();
  };
  std::vector<const sevens::Ranking*> rankings = list_of(trial.contestants, ranking_of);
  append_all(rankings, list_of(trial.opponents, ranking_of));
  const auto contestants = static_cast<int>(trial.contestants.size());
  Work work = trial_work(trial, games);
  work.grain = kSmallestChunk / contestants;
  work.largest_chunk = kLargestChunk / contestants;
  work.make_worker = [&game = game_of(trial), contestants, rankings, open]() -> Worker {
    return [&game, contestants, device = open(find_launcher().local_rank, rankings)](Chunk& chunk) {
      const gpu::Job job{game.rules(), game.seed(), chunk.begin, chunk.end, contestants};
      add_sums(job, device(job), chunk.tally);
    };
  };
  return work;
}

}  // namespace playout
