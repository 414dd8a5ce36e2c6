// How many chunks a second one coordinator can serve. The other ranks' chunks take no time, so that
// only messages, decoding and adding are left.
//
//   mpirun -n 2 --bind-to none playout_coordinator_rate COUNTS_IN_A_TALLY CHUNKS
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/core.h>

#include "base/numbers.hpp"
#include "experiments/cli/mpi_session.hpp"
#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "experiments/driver/driver.hpp"

namespace playout {
namespace {

/// Three bytes in a message, like the wins in a real chunk.
constexpr std::uint64_t kCount = 500'000;
/// Enough chunks under way that the coordinator never waits for a reply.
constexpr int kFollowerThreads = 64;

/// Rank 0's own thread keeps out of the way.
Work flood(std::size_t counts, std::uint64_t chunks, bool is_coordinator) {
  const Worker worker = [is_coordinator](Chunk& chunk) {
    std::ranges::fill(chunk.tally.counts, kCount);
    if (is_coordinator) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  return {.items = chunks,
          .largest_chunk = 1,
          .empty = {std::vector<std::uint64_t>(counts)},
          .make_worker = [worker] { return Worker(worker); }};
}

void measure(std::size_t counts, std::uint64_t chunks) {
  const ThreadLimit threads(kFollowerThreads);
  std::unique_ptr<Link> link = open_mpi_link();
  if (!link) throw std::runtime_error("start it with mpirun and two or more ranks");
  const Work work = flood(counts, chunks, link->rank() == 0);
  if (link->rank() != 0) {
    const auto run_job = [&](const std::string&, Driver& driver) {
      with_threads(kFollowerThreads, [&] { driver.run(work); });
    };
    follow(std::move(link), "", {}, run_job, [](int) {});
    return;
  }

  Coordinator coordinator(*link, {});
  coordinator.greet("");
  Driver driver({.coordinator = &coordinator});
  Tally total;
  const auto start = std::chrono::steady_clock::now();
  coordinator.lead("flood",
                   [&] { with_threads(1, [&] { total = driver.run(work).back().tally; }); });
  const Seconds took = std::chrono::steady_clock::now() - start;
  if (total.counts != std::vector(counts, kCount * chunks)) throw std::runtime_error("wrong sum");
  fmt::print("{} counts in a tally: {} bytes a chunk, {:.0f} chunks/s\n", counts,
             coordinator.bytes_shared() / coordinator.chunks_shared(),
             static_cast<double>(coordinator.chunks_shared()) / took.count());
}

}  // namespace
}  // namespace playout

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("give the counts in a tally, and the chunks");
    playout::measure(playout::parse_count(argv[1]), playout::parse_count(argv[2]));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return EXIT_FAILURE;
  }
}
