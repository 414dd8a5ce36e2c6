// What mpirun, srun and their like tell a process in its environment. None of it needs MPI.
#pragma once

#include <optional>
#include <string>

namespace playout {

struct Launcher {
  /// Whether it offers MPI a way to join its processes. Plain srun does not.
  bool offers_mpi = false;
  /// How many processes it started. One that speaks only PMIx does not say.
  std::optional<int> ranks = 1;
  int rank = 0;
  /// Counts only the processes on this machine.
  int local_rank = 0;
  /// What starts the same processes again, before the program's name.
  std::string command;
};

/// If one launcher has started another, returns the inner one. With none, there is a single rank.
Launcher find_launcher();

/// Whether Open MPI's mpirun has left this process fewer cores than it has itself, or srun has left
/// the tasks on this node at most half of its cores although the user did not ask for so few.
bool is_bound_by_launcher();

}  // namespace playout
