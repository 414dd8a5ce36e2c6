// The program's part in an MPI job, if a launcher has started one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cluster/link.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/study.hpp"

namespace playout {

bool mpi_is_built_in();

/// Null, at no cost, unless a launcher such as mpirun started several ranks. Throws InputError if
/// one did, and this program was built without MPI.
std::unique_ptr<Link> open_mpi_link();

/// Defined only in a build with MPI.
std::unique_ptr<Link> make_mpi_link();

class MpiSession {
 public:
  /// Meets the other ranks, if there are any, and checks that all have these `words`. On rank 0,
  /// and alone, it returns true, and puts the threads and the coordinator in `context`. Any other
  /// rank does here all that rank 0 asks of it, in silence, and returns false.
  bool join(const std::vector<std::string>& words, const Catalog& catalog, Context& context);

  /// What starts the program again as it was started, before its name; "" when alone.
  std::string launcher() const;

 private:
  std::unique_ptr<Link> link_;
  std::optional<Coordinator> coordinator_;
};

}  // namespace playout
