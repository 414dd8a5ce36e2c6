// All that a run gets from its front end, be that the program, Python or a test.
#pragma once

#include <any>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/cancellation.hpp"
#include "base/log.hpp"
#include "experiments/driver/work.hpp"
#include "experiments/table/sink.hpp"

namespace playout {

class Coordinator;

/// Told how far a run has come, one call at a time, though not always from the same thread.
class Progress {
 public:
  virtual ~Progress() = default;

  /// The run can be resumed from `folder` from now on, unless that is "".
  virtual void begin_run(const std::string& /*folder*/) {}
  virtual void begin_study(const std::string& /*name*/) {}
  /// As a Driver's observer. A call with no item finished starts a new piece of work.
  virtual void update(const Work& /*work*/, std::uint64_t /*finished*/, bool /*is_recalled*/) {}
  virtual void end_study() {}
};

/// What its members point to must outlive the run. With the defaults a run is silent.
struct Context {
  Cancellation cancellation;
  /// For a study that names none. 0 stands for all the cores that the process may use.
  int threads = 0;
  Log log;
  Progress* progress = nullptr;
  /// Beside the CSV files of the results folder, which the run writes itself.
  std::vector<Sink*> sinks;
  /// Whether readable text goes to a terminal, where a person reads it, and not to a pipe or file.
  bool is_terminal = false;
  /// Whether readable text may hold a terminal's colour codes.
  bool may_use_colour = false;
  /// The interpreter for Python files, unless the user names one. With "" one is looked for.
  std::string python;
  /// As in a ParseContext.
  std::map<std::string, std::any> lent;
  /// Rank 0's side of an MPI job.
  Coordinator* coordinator = nullptr;
  std::chrono::duration<double> time_between_saves{3};
  /// Optional. Called from another thread if a cancelled run has saved its work, but is slow to
  /// stop. Nothing is lost if it ends the process.
  std::function<void()> if_slow_to_stop;
};

}  // namespace playout
