// The program's part in an MPI job, if a launcher has started one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cluster/launcher.hpp"
#include "experiments/driver/cluster/link.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/study.hpp"

namespace playout {

bool mpi_is_built_in();

/// Starts MPI. Null if that finds no other rank. Throws InputError in a build without MPI.
std::unique_ptr<Link> open_mpi_link();

/// Defined only in a build with MPI.
std::unique_ptr<Link> make_mpi_link();

/// How a command uses the several processes that a launcher starts.
enum class RankUse {
  /// It only prints, so each process does that for itself.
  kEach,
  /// It writes files, but has no work to share out.
  kFirstAlone,
  kShared
};

/// A launcher lets each of its processes start MPI only once, so MPI is started only for a run that
/// has work to share with other ranks.
class MpiSession {
 public:
  /// From now on the process takes no notice of any launcher.
  void opt_out() { has_opted_out_ = true; }

  /// Meets the other ranks, if there are any, and checks that all have these `words`. On rank 0,
  /// and alone, it returns true, and puts the threads and the coordinator in `context`. Any other
  /// rank does here all that rank 0 asks of it, in silence, and returns false.
  bool join(const std::vector<std::string>& words, RankUse use, const Catalog& catalog,
            Context& context);

  /// The launcher's command, to type before the program's name, or "" if there are no other ranks.
  std::string launcher() const;

 private:
  /// Returns as `join` does.
  bool share(const std::vector<std::string>& words, const Catalog& catalog, Context& context);

  bool has_opted_out_ = false;
  Launcher launcher_ = find_launcher();
  std::unique_ptr<Link> link_;
  std::optional<Coordinator> coordinator_;
};

}  // namespace playout
