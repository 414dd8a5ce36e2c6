// Holds rank 0 up, at its first write of work to the checkpoint, until another rank has sent it a
// finished chunk. So the other ranks take part however long they need to set up.
#include <atomic>
#include <cstdio>
#include <string_view>

#include <dlfcn.h>
#include <mpi.h>
#include <unistd.h>

#include "experiments/driver/cluster/protocol.hpp"

namespace {

/// run.toml is the last file that a run writes before its work.
std::atomic<bool> has_begun = false;
std::atomic<bool> has_help = false;

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): those are not ours to match
extern "C" {
int rename(const char* from, const char* to) {
  if (std::string_view(to).ends_with("run.toml")) has_begun = true;
  return real<decltype(rename)>("rename")(from, to);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t at) {
  // Only the journal is written past its start.
  if (has_begun && at > 0) has_help.wait(false);
  return real<decltype(pwrite)>("pwrite")(file, bytes, size, at);
}

int MPI_Recv(void* bytes, int count, MPI_Datatype type, int source, int tag, MPI_Comm ranks,
             MPI_Status* status) {
  const int result = PMPI_Recv(bytes, count, type, source, tag, ranks, status);
  if (count > 0 && *static_cast<char*>(bytes) == static_cast<char>(playout::Topic::kDone)) {
    has_help = true;
    has_help.notify_all();
  }
  return result;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
