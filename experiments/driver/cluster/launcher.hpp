// Reads the environment variables that launchers such as mpirun and srun set. None of it needs MPI.
#pragma once

#include <optional>
#include <string>

namespace playout {

struct Launcher {
  /// Whether its processes can find each other through MPI. Those of plain srun can't.
  bool offers_mpi = false;
  /// How many processes it started. Empty for a launcher that has only PMIx, which does not set
  /// this number.
  std::optional<int> ranks = 1;
  int rank = 0;
  /// The rank among the processes on this machine.
  int local_rank = 0;
  /// The words to type before the program's name to start the same processes again: "mpiexec -n 4".
  std::string command;
};

/// If one launcher has started another, returns the inner launcher. With no launcher, the result
/// has a single rank.
Launcher find_launcher();

/// Whether the launcher has confined this process to a part of the machine. With Open MPI's mpirun,
/// that means fewer cores than mpirun itself has. With srun, it means that the tasks on this node
/// have at most half of its cores, although the user did not ask for so few.
bool is_bound_by_launcher();

}  // namespace playout
