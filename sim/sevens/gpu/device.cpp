#include "sim/sevens/gpu/device.hpp"

#include <stdexcept>

#ifdef PLAYOUT_HAS_CUDA

#include <memory>

#include <cuda_runtime_api.h>

#include "sim/sevens/gpu/kernel.hpp"

namespace playout::sevens::gpu {
namespace {

void check(cudaError_t status, const char* step) {
  if (status == cudaSuccess) return;
  throw std::runtime_error(std::string("the GPU failed to ") + step + ": " +
                           cudaGetErrorString(status));
}

/// A destructor can't throw, and the results are safe by then. A failure is cleared, or the next
/// launch on this thread would take it for its own.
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

/// Waits for the copy, and so for all that this thread queued before it.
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

class CudaDevice {
 public:
  explicit CudaDevice(const std::vector<const Ranking*>& rankings) {
    std::vector<const Ranking*> addresses;
    for (const Ranking* ranking : rankings) {
      rankings_.push_back(ranking == nullptr ? nullptr : upload<Ranking>({ranking, 1}));
      addresses.push_back(rankings_.back().get());
    }
    addresses_ = upload<const Ranking*>(addresses);
  }

  std::span<const GameBlock> operator()(Job job) {
    const std::size_t count = job.blocks();
    if (count > blocks_.size()) {
      // Allocating stalls the whole GPU, so it is done seldom.
      blocks_.resize(2 * count);
      device_blocks_ = allocate<GameBlock>(blocks_.size());
    }
    job.rankings = addresses_.get();
    launch(job, device_blocks_.get());
    check(cudaGetLastError(), "start its games");
    copy(blocks_.data(), device_blocks_.get(), count * sizeof(GameBlock), cudaMemcpyDeviceToHost);
    return {blocks_.data(), count};
  }

 private:
  std::vector<std::shared_ptr<Ranking>> rankings_;
  std::shared_ptr<const Ranking*> addresses_;
  std::shared_ptr<GameBlock> device_blocks_;
  std::vector<GameBlock> blocks_;
};

}  // namespace

std::optional<std::string> obstacle() {
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaSuccess && devices > 0) return std::nullopt;
  return std::string("no GPU was found (") +
         cudaGetErrorString(status == cudaSuccess ? cudaErrorNoDevice : status) + ")";
}

Device open_device(const std::vector<const Ranking*>& rankings) { return CudaDevice(rankings); }

}  // namespace playout::sevens::gpu

#else

namespace playout::sevens::gpu {

std::optional<std::string> obstacle() {
  return "this playout was built without CUDA, which needs nvcc 12 or later on the path";
}

Device open_device(const std::vector<const Ranking*>& /*rankings*/) {
  throw std::runtime_error(*obstacle());
}

}  // namespace playout::sevens::gpu

#endif
