#include "experiments/driver/cluster/launcher.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "base/system.hpp"

namespace playout {
namespace {

std::optional<int> number_in(const char* variable) {
  const std::string text = environment_variable(variable);
  int number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number < 0 ? std::nullopt : std::optional(number);
}

bool has_variable(pid_t process, const std::string& name) {
  std::ifstream variables(fmt::format("/proc/{}/environ", process));
  for (std::string variable; std::getline(variables, variable, '\0');) {
    if (variable.starts_with(name + "=")) return true;
  }
  return false;
}

/// Returns 0 if the parent can't be found.
pid_t parent_of(pid_t process) {
  std::ifstream lines(fmt::format("/proc/{}/status", process));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("PPid:")) return std::stoi(line.substr(line.find(':') + 1));
  }
  return 0;
}

/// Counts the cores that the process may run on. Returns 0 if that can't be read.
int cores_of(pid_t process) {
  cpu_set_t cores{};
  return sched_getaffinity(process, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

/// The launcher is the nearest ancestor whose environment lacks `variable`. Scripts between it and
/// this process are skipped, since they are bound to the same cores as this process.
int cores_of_launcher(const char* variable) {
  pid_t launcher = getppid();
  while (has_variable(launcher, variable)) launcher = parent_of(launcher);
  return cores_of(launcher);
}

}  // namespace

/// Slurm's variables are checked last. Inside a Slurm job the other launchers start their daemons
/// with srun, so those variables are set for them too.
Launcher find_launcher() {
  const auto launcher = [](int ranks, const char* rank, const char* local_rank,
                           std::string command) {
    return Launcher{true, ranks, number_in(rank).value_or(0), number_in(local_rank).value_or(0),
                    std::move(command)};
  };
  if (const std::optional<int> ranks = number_in("OMPI_COMM_WORLD_SIZE")) {
    return launcher(*ranks, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK",
                    fmt::format("mpirun -n {} --bind-to none", *ranks));
  }
  // MPICH's launcher and Intel's set both PMI_SIZE and MPI_LOCALRANKID. srun --mpi=pmi2 sets only
  // PMI_SIZE.
  const std::optional<int> pmi_ranks = number_in("PMI_SIZE");
  const std::optional<int> tasks = number_in("SLURM_STEP_NUM_TASKS");
  if (pmi_ranks && (number_in("MPI_LOCALRANKID") || !tasks)) {
    return launcher(*pmi_ranks, "PMI_RANK", "MPI_LOCALRANKID",
                    fmt::format("mpiexec -n {}", *pmi_ranks));
  }
  const std::optional<int> pmix_rank = number_in("PMIX_RANK");
  if (tasks) {
    Launcher srun =
        launcher(*tasks, "SLURM_PROCID", "SLURM_LOCALID",
                 fmt::format("srun --mpi={} -n {}", pmi_ranks ? "pmi2" : "pmix", *tasks));
    srun.offers_mpi = pmi_ranks || pmix_rank;
    return srun;
  }
  if (pmix_rank) return {.offers_mpi = true, .ranks = std::nullopt, .rank = *pmix_rank};
  return {};
}

bool is_bound_by_launcher() {
  const int cores = cores_of(0);
  if (number_in("OMPI_COMM_WORLD_RANK")) return cores < cores_of_launcher("OMPI_COMM_WORLD_RANK");
  const std::optional<int> tasks = number_in("SLURM_STEP_NUM_TASKS");
  if (!tasks || number_in("SLURM_CPUS_PER_TASK").value_or(cores + 1) <= cores) return false;
  // Only the first node is checked, since only the first number of a Slurm list such as 64(x2),32
  // is read.
  if (number_in("SLURM_NODEID").value_or(0) != 0) return false;
  const int on_node = std::max(number_in("SLURM_JOB_CPUS_PER_NODE").value_or(0),
                               cores_of_launcher("SLURM_STEP_NUM_TASKS"));
  return 2 * cores * number_in("SLURM_STEP_TASKS_PER_NODE").value_or(*tasks) <= on_node;
}

}  // namespace playout
