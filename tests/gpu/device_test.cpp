// Whole studies on the GPU engine, with a mock in place of CUDA's runtime and of the kernels'
// launch. The linker takes these definitions, and so leaves the real ones in their archives.
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include <cuda_runtime_api.h>

#include "sim/sevens/gpu/kernel.hpp"
#include "tests/experiments/in_memory.hpp"
#include "tests/gpu/on_processor.hpp"

namespace {

struct Machine {
  int driver = CUDART_VERSION;
  int devices = 1;
  cudaError_t on_counting = cudaSuccess;
  cudaError_t on_loading = cudaSuccess;
  cudaError_t on_allocating = cudaSuccess;

  /// The size of each allocation, by its address.
  std::map<const char*, std::size_t> allocations;
  std::map<int, int> launches_on_device;
  std::size_t largest_download = 0;
  bool has_stray_address = false;

  void expect_on_device(const void* address, std::size_t bytes) {
    const auto* const start = static_cast<const char*>(address);
    const auto holds_it = [&](const auto& allocation) {
      return start >= allocation.first && start + bytes <= allocation.first + allocation.second;
    };
    if (std::ranges::none_of(allocations, holds_it)) has_stray_address = true;
  }
};

std::mutex mutex;
Machine machine;
thread_local int current_device = 0;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those are not ours to match
cudaError_t cudaDriverGetVersion(int* version) {
  *version = machine.driver;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = machine.devices;
  return machine.on_counting;
}

cudaError_t cudaSetDevice(int device) {
  current_device = device;
  return device < machine.devices ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* card, int /*device*/) {
  *card = {.name = "Tesla V100", .major = 7, .minor = 0};
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* /*found*/, const void* /*kernel*/) {
  return machine.on_loading;
}

/// New memory holds rubbish, as a device's may.
cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  if (machine.on_allocating != cudaSuccess) return machine.on_allocating;
  const std::scoped_lock lock(mutex);
  *memory = std::memset(std::malloc(bytes), 0xA5, bytes);
  machine.allocations[static_cast<char*>(*memory)] = bytes;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(mutex);
  machine.allocations.erase(static_cast<char*>(memory));
  std::free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t /*stream*/) {
  const std::scoped_lock lock(mutex);
  machine.expect_on_device(memory, bytes);
  std::memset(memory, value, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction,
                            cudaStream_t /*stream*/) {
  const std::scoped_lock lock(mutex);
  const bool is_download = direction == cudaMemcpyDeviceToHost;
  machine.expect_on_device(is_download ? from : to, bytes);
  if (is_download) machine.largest_download = std::max(machine.largest_download, bytes);
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorString(cudaError_t /*error*/) { return "CUDA's words"; }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace playout {

const void* sevens::gpu::sample_kernel() { return nullptr; }

void sevens::gpu::launch(const Job& job, const Memory& memory) {
  const std::scoped_lock lock(mutex);
  ++machine.launches_on_device[current_device];
  machine.expect_on_device(memory.won, job.contestants * words_each(job) * sizeof *memory.won);
  for (const Ranking* ranking :
       std::span(memory.rankings, job.contestants + job.rules.players - 1)) {
    if (ranking != nullptr) machine.expect_on_device(ranking, sizeof *ranking);
  }
  launch_on_processor(job, memory);
}

namespace {

Request simulation(const std::string& engine, int games = 100) {
  return request_for(
      "sevens.simulate",
      "strategy = ['lanes', 'random', 'learned']\nopponents = 'first+random+random'\n"
      "threads = 3\ngames = " +
          std::to_string(games) + "\nengine = '" + engine + "'");
}

void plan_on(const Machine& chosen) {
  machine = chosen;
  dry_run(simulation("gpu"), built_in_catalog(), {});
}

TEST_CASE("the gpu engine gives the vector engine's tables, and fetches nothing but sums") {
  machine = {};
  CHECK(have_equal_tables(result_of(simulation("gpu", 40'001)),
                          result_of(simulation("vector", 40'001))));
  constexpr std::size_t kPairs = 3;
  CHECK(machine.largest_download == (3 * sevens::gpu::kSumsEach + kPairs) * sizeof(std::uint64_t));
  CHECK(!machine.has_stray_address);
  CHECK(machine.allocations.empty());
}

TEST_CASE("every thread of a process uses the GPU of its local rank") {
  const auto [size, local_rank] = GENERATE(
      table<const char*, const char*>({{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
                                       {"PMI_SIZE", "MPI_LOCALRANKID"},
                                       {"SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"}}));
  const auto [devices, expected] = GENERATE(table<int, int>({{8, 5}, {3, 2}, {1, 0}}));
  machine = {.devices = devices};
  setenv(size, "16", 1);
  setenv(local_rank, "5", 1);
  result_of(simulation("gpu"));
  unsetenv(size);
  unsetenv(local_rank);
  CHECK(machine.launches_on_device.size() == 1);
  CHECK(machine.launches_on_device.contains(expected));
}

TEST_CASE("a dry run tells a missing driver, an old one and an unsupported card apart") {
  CHECK_NOTHROW(plan_on({}));
  CHECK_THROWS_WITH(plan_on({.driver = 0, .on_counting = cudaErrorInsufficientDriver}),
                    mentions("no NVIDIA driver is installed"));
  CHECK_THROWS_WITH(plan_on({.on_counting = cudaErrorNoDevice}), mentions("no GPU was found"));
  CHECK_THROWS_WITH(plan_on({.driver = 11040, .on_counting = cudaErrorInsufficientDriver}),
                    mentions("driver is too old: it supports CUDA 11.4,"));
  CHECK_THROWS_WITH(plan_on({.driver = 12000, .on_loading = cudaErrorUnsupportedPtxVersion}),
                    mentions("driver is too old: it supports CUDA 12.0,"));
  CHECK_THROWS_WITH(plan_on({.on_loading = cudaErrorNoKernelImageForDevice}),
                    mentions("GPU 0: Tesla V100, of compute capability 7.0"));
  CHECK_THROWS_AS(plan_on({.on_loading = cudaErrorDevicesUnavailable}), InputError);
}

TEST_CASE("a GPU that fails in a run is the machine's fault") {
  machine = {.on_allocating = cudaErrorMemoryAllocation};
  CHECK_THROWS_AS(result_of(simulation("gpu")), MachineError);
}

}  // namespace
}  // namespace playout
