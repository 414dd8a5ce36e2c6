#include "experiments/cli/mpi_session.hpp"

#include <array>
#include <cstdlib>

#include "base/input_error.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "experiments/run/remote_job.hpp"
#include "experiments/run/version.hpp"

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

std::unique_ptr<Link> open_mpi_link() {
  if (!may_have_company()) return nullptr;
  if constexpr (PLAYOUT_HAS_MPI) {
    std::unique_ptr<Link> link = make_mpi_link();
    // A playout that a bot starts is not a rank.
    for (const char* const name : kLaunchVariables) unsetenv(name);
    return link->ranks() > 1 ? std::move(link) : nullptr;
  }
  throw InputError(
      "this playout was built without MPI; run it without a launcher, or install MPI and build it "
      "again");
}

bool mpi_is_built_in() { return PLAYOUT_HAS_MPI; }

bool MpiSession::join(const std::vector<std::string>& words, const Catalog& catalog,
                      Context& context) {
  link_ = open_mpi_link();
  if (!link_) return true;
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
  context.may_use_colour = false;
  context.coordinator = &coordinator_.emplace(*link_, context.cancellation);
  coordinator_->greet(command.bytes());
  if (coordinator_->has_bound_rank()) {
    context.log.warning(
        "mpirun has bound each rank to a few cores, and its threads can use no others; give mpirun "
        "--bind-to none");
  }
  return true;
}

std::string MpiSession::launcher() const {
  return link_ ? "mpirun -n " + std::to_string(link_->ranks()) + " --bind-to none " : "";
}

}  // namespace playout
