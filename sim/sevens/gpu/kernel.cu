#include "sim/sevens/gpu/kernel.hpp"

namespace playout::sevens::gpu {
namespace {

constexpr unsigned kThreadsInBlock = 128;

__global__ void play_stints(Job job, Stint* stints) {
  const std::uint64_t number = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (number < job.stints()) stints[number] = play_stint(job, number);
}

}  // namespace

void launch(const Job& job, Stint* stints) {
  const auto blocks = static_cast<unsigned>((job.stints() + kThreadsInBlock - 1) / kThreadsInBlock);
  play_stints<<<blocks, kThreadsInBlock, 0, cudaStreamPerThread>>>(job, stints);
}

}  // namespace playout::sevens::gpu
