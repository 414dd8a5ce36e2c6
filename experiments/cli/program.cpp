#include "experiments/cli/program.hpp"

#include <algorithm>
#include <csignal>

#include <sys/resource.h>

#include "base/numbers.hpp"
#include "base/system.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/invocation.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/driver/shortage.hpp"
#include "experiments/studies.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

/// A contest on many threads needs more than the usual 1,024 open files.
void allow_many_open_files() {
  constexpr rlim_t kEnough = 65'536;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= kEnough) return;
  limit.rlim_cur = std::min(kEnough, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

/// Hands `use` the value of an environment variable, unless that is unset or empty.
void read_variable(const char* name, const std::function<void(std::string_view)>& use) {
  if (!environment_variable(name).empty()) at_place(name, [&] { use(environment_variable(name)); });
}

void obey_environment(Invocation& invocation) {
  // For checking that every instruction set gives the same results, and for timing them.
  read_variable("PLAYOUT_VECTOR_TARGET", sevens::use_vector_target);
  read_variable("PLAYOUT_CHECKPOINT_SECONDS", [&](std::string_view text) {
    invocation.context.time_between_saves =
        Seconds(parse_number(number_type(0, 1e6).parse(text, {}).text));
  });
  read_variable("PLAYOUT_MPI", [&](std::string_view text) {
    if (parse_count(text, 0, 1) == 0) invocation.mpi.opt_out();
  });
}

int fail(const std::exception& error, int status) {
  print_message("playout: " + explanation_of(error));
  return status;
}

}  // namespace

int run_program(std::vector<std::string> words) {
  // A limit on file size is then an error that names the file, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  allow_many_open_files();
  const ThreadLimit threads(kMostThreads);
  // MPI is shut down only after any error is printed, since a launcher may end every rank as soon
  // as one has left.
  Invocation invocation{std::move(words),
                        built_in_catalog(),
                        {.log = console_log(false),
                         .is_terminal = results_go_to_terminal(),
                         .may_use_colour = results_may_use_colour()}};
  try {
    obey_environment(invocation);
    if (invocation.mpi.join(invocation.words, rank_use_of(invocation.words), invocation.catalog,
                            invocation.context)) {
      dispatch(invocation);
    }
    flush_results();
    return 0;
  } catch (const InputError& error) {
    return fail(error, 2);
  } catch (const Interrupted& error) {
    return fail(error, kInterruptedStatus);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace playout
