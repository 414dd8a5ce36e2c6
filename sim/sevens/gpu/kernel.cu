#include "sim/sevens/gpu/kernel.hpp"

namespace playout::sevens::gpu {
namespace {

constexpr unsigned kThreadsInCudaBlock = 128;

__global__ void play_blocks(Job job, GameBlock* blocks) {
  const std::uint64_t number = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (number < job.blocks()) blocks[number] = play_block(job, number);
}

}  // namespace

void launch(const Job& job, GameBlock* blocks) {
  const auto cuda_blocks =
      static_cast<unsigned>((job.blocks() + kThreadsInCudaBlock - 1) / kThreadsInCudaBlock);
  play_blocks<<<cuda_blocks, kThreadsInCudaBlock, 0, cudaStreamPerThread>>>(job, blocks);
}

}  // namespace playout::sevens::gpu
