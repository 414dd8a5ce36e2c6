#include "experiments/cli/mpi_session.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "base/system.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "experiments/run/remote_job.hpp"
#include "experiments/run/version.hpp"

namespace playout {

namespace {

const char* bound_warning(const Launcher& launcher) {
  if (launcher.command.starts_with("srun")) {
    return "srun has bound each rank to a small share of its node, and its threads can use no "
           "other "
           "cores; give sbatch --exclusive, and give srun --cpu-bind=none without --exclusive or "
           "--exact, or else ask for the cores with --cpus-per-task";
  }
  return "mpirun has bound each rank to a few cores, and its threads can use no others; give "
         "mpirun "
         "--bind-to none";
}

/// A file whose presence says that an earlier command of this rank has started MPI. It lies in the
/// folder that a PMIx launcher removes with its job; "" under any other.
std::string mark_of_earlier_start() {
  const std::string folder = environment_variable("PMIX_SERVER_TMPDIR");
  if (folder.empty()) return "";
  std::uint64_t identity = 0;
  for (const char* const name : {"PMIX_SERVER_URI2", "PMIX_NAMESPACE", "PMIX_RANK"}) {
    identity = checksum(environment_variable(name) + "\n", identity);
  }
  return fmt::format("{}/playout-{:016x}", folder, identity);
}

}  // namespace

std::unique_ptr<Link> open_mpi_link() {
  if constexpr (PLAYOUT_HAS_MPI) {
    std::unique_ptr<Link> link = make_mpi_link();
    return link->ranks() > 1 ? std::move(link) : nullptr;
  }
  throw InputError(
      "this playout was built without MPI; install MPI and build it again, or set PLAYOUT_MPI=0 "
      "for each process to run by itself");
}

bool mpi_is_built_in() { return PLAYOUT_HAS_MPI; }

bool MpiSession::join(const std::vector<std::string>& words, RankUse use, const Catalog& catalog,
                      Context& context) {
  if (has_opted_out_ || use == RankUse::kEach) return true;
  if (launcher_.ranks == 1) {
    if (use == RankUse::kShared && is_bound_by_launcher())
      context.log.warning(bound_warning(launcher_));
    return true;
  }
  // A playout that a bot starts is not a rank.
  setenv("PLAYOUT_MPI", "0", 1);

  if (launcher_.offers_mpi && use == RankUse::kFirstAlone) {
    if (launcher_.rank == 0) return true;
    context.log.note(
        fmt::format("rank {} leaves this command to rank 0; with PLAYOUT_MPI=0 it runs its own",
                    launcher_.rank));
    return false;
  }
  const std::string mark = mark_of_earlier_start();
  if (launcher_.offers_mpi && is_present(mark)) {
    if (launcher_.rank != 0) return false;
    context.log.warning(
        "an earlier command has started MPI, which a launcher allows only once, so rank 0 runs "
        "this one alone; give each command its own mpirun or srun");
    return true;
  }

  if (launcher_.offers_mpi) link_ = open_mpi_link();
  if (link_) {
    const std::ofstream marked(mark);
    return share(words, catalog, context);
  }
  if (launcher_.ranks) {
    context.log.warning(fmt::format(
        "{} processes were started that MPI can't join, so each runs the whole command by itself; "
        "use {}, or set PLAYOUT_MPI=0 if that is meant",
        *launcher_.ranks,
        launcher_.offers_mpi ? "the launcher of the MPI that playout was built with"
                             : launcher_.command));
  }
  return true;
}

bool MpiSession::share(const std::vector<std::string>& words, const Catalog& catalog,
                       Context& context) {
  Encoder command;
  command.text(version()).text(commit());
  for (const std::string& word : words) command.text(word);
  const int sharers = link_->ranks_on_same_cores();
  context.threads = (usable_cores() + sharers - 1) / sharers;

  if (link_->rank() != 0) {
    cancel_on_signals(context.cancellation);
    const auto run_job = [&](const std::string& description, Driver& driver) {
      run_described_job(description, catalog, context.threads, driver);
    };
    follow(std::move(link_), command.bytes(), context.cancellation, run_job,
           [](int status) { std::_Exit(status); });
    return false;
  }
  // Under mpirun standard output is always a terminal, wherever it leads in the end.
  context.is_terminal = context.may_use_colour = false;
  context.coordinator = &coordinator_.emplace(*link_, context.cancellation);
  coordinator_->greet(command.bytes());
  if (coordinator_->has_bound_rank()) context.log.warning(bound_warning(launcher_));
  return true;
}

std::string MpiSession::launcher() const {
  if (!link_) return "";
  return launcher_.ranks ? launcher_.command + " " : fmt::format("mpiexec -n {} ", link_->ranks());
}

}  // namespace playout
