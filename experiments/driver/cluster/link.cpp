#include "experiments/driver/cluster/link.hpp"

#include <array>
#include <cstdlib>

#include "base/input_error.hpp"

namespace playout {
namespace {

/// Open MPI's mpirun sets the first; MPICH's, and Slurm with PMI-2, the second; any launcher that
/// speaks PMIx the third.
constexpr std::array kLaunchVariables = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"};

bool may_have_company() {
  for (const std::string name : kLaunchVariables) {
    const char* const value = std::getenv(name.c_str());
    if (value != nullptr) return !name.ends_with("SIZE") || std::string_view(value) != "1";
  }
  return false;
}

}  // namespace

std::unique_ptr<Link> Link::open() {
  if (!may_have_company()) return nullptr;
  if constexpr (PLAYOUT_HAS_MPI) {
    std::unique_ptr<Link> link = join_mpi();
    // A playout that a bot starts is not a rank.
    for (const char* const name : kLaunchVariables) unsetenv(name);
    return link->ranks() > 1 ? std::move(link) : nullptr;
  }
  throw InputError(
      "this playout was built without MPI; run it without a launcher, or install MPI and build it "
      "again");
}

bool Link::is_built_in() { return PLAYOUT_HAS_MPI; }

}  // namespace playout
