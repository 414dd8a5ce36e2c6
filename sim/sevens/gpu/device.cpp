#include "sim/sevens/gpu/device.hpp"

#include "base/input_error.hpp"

#ifdef PLAYOUT_HAS_CUDA

#include <memory>

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include "sim/sevens/gpu/kernel.hpp"

namespace playout::sevens::gpu {
namespace {

void check(cudaError_t status, const char* step) {
  if (status == cudaSuccess) return;
  throw MachineError(fmt::format("the GPU failed to {}: {}", step, cudaGetErrorString(status)));
}

/// A failure to free memory is ignored, because a destructor can't throw and the results are
/// already copied. CUDA's last error is cleared, so that the next launch on this thread doesn't
/// report it.
void release(void* memory) {
  if (cudaFree(memory) != cudaSuccess) cudaGetLastError();
}

template <class Item>
std::shared_ptr<Item> allocate(std::size_t count) {
  void* memory = nullptr;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
  check(cudaMalloc(&memory, count * sizeof(Item)), "allocate memory");
  return {static_cast<Item*>(memory), release};
}

/// Returns when the copy has finished, and with it all the work that this thread queued earlier.
void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
  check(cudaMemcpyAsync(to, from, bytes, direction, cudaStreamPerThread), "copy memory");
  check(cudaStreamSynchronize(cudaStreamPerThread), "finish its work");
}

template <class Item>
std::shared_ptr<Item> upload(std::span<const Item> items) {
  std::shared_ptr<Item> memory = allocate<Item>(items.size());
  copy(static_cast<void*>(memory.get()), static_cast<const void*>(items.data()), items.size_bytes(),
       cudaMemcpyHostToDevice);
  return memory;
}

/// Device memory that grows when needed and never shrinks, because allocating stalls the whole GPU.
template <class Item>
class Buffer {
 public:
  Item* with_room_for(std::size_t count) {
    if (count > room_) {
      memory_ = allocate<Item>(2 * count);
      room_ = 2 * count;
    }
    return memory_.get();
  }

 private:
  std::shared_ptr<Item> memory_;
  std::size_t room_ = 0;
};

/// Selects the GPU that the calling thread will use.
cudaError_t choose_device(int local_rank, int& device) {
  int devices = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&devices); status != cudaSuccess) return status;
  if (devices == 0) return cudaErrorNoDevice;
  device = local_rank % devices;
  return cudaSetDevice(device);
}

class CudaDevice {
 public:
  CudaDevice(int local_rank, const std::vector<const Ranking*>& rankings) {
    int device = 0;
    check(choose_device(local_rank, device), "start");
    std::vector<const Ranking*> addresses;
    for (const Ranking* ranking : rankings) {
      rankings_.push_back(ranking == nullptr ? nullptr : upload<Ranking>({ranking, 1}));
      addresses.push_back(rankings_.back().get());
    }
    addresses_ = upload<const Ranking*>(addresses);
  }

  std::span<const std::uint64_t> operator()(const Job& job) {
    sums_.resize(job.sums());
    const std::size_t bytes = std::span(sums_).size_bytes();
    const Memory memory{addresses_.get(), won_.with_room_for(job.contestants * words_each(job)),
                        device_sums_.with_room_for(sums_.size())};
    check(cudaMemsetAsync(memory.sums, 0, bytes, cudaStreamPerThread), "clear memory");
    launch(job, memory);
    check(cudaGetLastError(), "start its games");
    copy(sums_.data(), memory.sums, bytes, cudaMemcpyDeviceToHost);
    return sums_;
  }

 private:
  std::vector<std::shared_ptr<Ranking>> rankings_;
  std::shared_ptr<const Ranking*> addresses_;
  Buffer<std::uint32_t> won_;
  Buffer<std::uint64_t> device_sums_;
  std::vector<std::uint64_t> sums_;
};

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

/// CUDA gives the same error for an old driver and for no driver. The version is 0 if there is no
/// driver.
std::string describe_old_driver() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no GPU was found (no NVIDIA driver is installed)";
  return fmt::format(
      "the NVIDIA driver is too old: it supports CUDA {0}, and this playout was built with CUDA "
      "{1} (update the driver, or build with nvcc {0})",
      version_text(driver), version_text(CUDART_VERSION));
}

std::string describe_unsupported_card(int device) {
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, device), "describe itself");
  return fmt::format(
      "this playout has no code for GPU {0}: {1}, of compute capability {2}.{3} (build with "
      "-DCMAKE_CUDA_ARCHITECTURES={2}{3} and an nvcc that supports it)",
      device, static_cast<const char*>(card.name), card.major, card.minor);
}

}  // namespace

std::optional<std::string> obstacle(int local_rank) {
  int device = -1;
  cudaError_t status = choose_device(local_rank, device);
  // Asking for a kernel's attributes loads the kernel, so it fails if a launch would fail.
  cudaFuncAttributes attributes{};
  if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, sample_kernel());
  // This clears the error, so that a later launch on this thread doesn't report it.
  cudaGetLastError();

  if (status == cudaSuccess) return std::nullopt;
  if (status == cudaErrorInsufficientDriver || status == cudaErrorUnsupportedPtxVersion) {
    return describe_old_driver();
  }
  if (device < 0) return fmt::format("no GPU was found ({})", cudaGetErrorString(status));
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction) {
    return describe_unsupported_card(device);
  }
  return fmt::format("GPU {} can't be used ({})", device, cudaGetErrorString(status));
}

Device open_device(int local_rank, const std::vector<const Ranking*>& rankings) {
  return CudaDevice(local_rank, rankings);
}

}  // namespace playout::sevens::gpu

#else

namespace playout::sevens::gpu {

std::optional<std::string> obstacle(int /*local_rank*/) {
  return "this playout was built without CUDA, which needs nvcc 12 or later on the path";
}

Device open_device(int local_rank, const std::vector<const Ranking*>& /*rankings*/) {
  throw MachineError(*obstacle(local_rank));
}

}  // namespace playout::sevens::gpu

#endif
