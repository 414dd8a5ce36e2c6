#include "sim/sevens/gpu/kernel.hpp"

namespace playout::sevens::gpu {
namespace {

constexpr unsigned kThreadsInWarp = 32;
constexpr unsigned kWholeWarp = 0xFFFF'FFFF;
static_assert(kThreadsInBlock % kThreadsInWarp == 0);

/// Makes one atomic addition for a whole warp, because atomic additions to the same address wait
/// for each other.
struct AddOverWarp {
  std::uint64_t* sums;

  __device__ void operator()(int index, unsigned count) const {
    for (unsigned distance = kThreadsInWarp / 2; distance > 0; distance /= 2) {
      count += __shfl_down_sync(kWholeWarp, count, distance);
    }
    if (threadIdx.x % kThreadsInWarp != 0) return;
    atomicAdd(reinterpret_cast<unsigned long long*>(sums + index), count);
  }
};

__device__ Grid this_thread() {
  return {blockIdx.x * kThreadsInBlock + threadIdx.x, blockIdx.y, blockIdx.z};
}

/// The launch bounds ask for only one block on each multiprocessor. Otherwise the compiler would
/// spill registers to fit more blocks.
template <int kPlayers>
__global__ void __launch_bounds__(kThreadsInBlock, 1) playing_kernel(Job job, Memory memory) {
  play_games<kPlayers>(job, memory, this_thread(), AddOverWarp{memory.sums});
}

__global__ void __launch_bounds__(kThreadsInBlock) pairing_kernel(Job job, Memory memory) {
  count_shared_wins(job, memory, this_thread(), AddOverWarp{memory.sums});
}

void start(void (*kernel)(Job, Memory), Grid grid, const Job& job, const Memory& memory) {
  const dim3 blocks(grid.x / kThreadsInBlock, grid.y, grid.z);
  kernel<<<blocks, kThreadsInBlock, 0, cudaStreamPerThread>>>(job, memory);
}

}  // namespace

void launch(const Job& job, const Memory& memory) {
  with_constant_players(job.rules.players, [&](auto players) {
    start(playing_kernel<decltype(players)::value>, playing_grid(job), job, memory);
  });
  start(pairing_kernel, pairing_grid(job), job, memory);
}

const void* sample_kernel() { return reinterpret_cast<const void*>(pairing_kernel); }

}  // namespace playout::sevens::gpu
