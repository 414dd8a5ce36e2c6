// Everything that a run gets from its front end: the program, Python, the C++ library or a test.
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

  /// From now on the run can be resumed from `folder`. It is "" for a run with no folder.
  virtual void begin_run(const std::string& /*folder*/) {}
  virtual void begin_study(const std::string& /*name*/) {}
  /// Called as a Driver::Observer. A call with `finished` equal to 0 starts a new piece of work.
  virtual void update(const Work& /*work*/, std::uint64_t /*finished*/, bool /*is_recalled*/) {}
  virtual void end_study() {}
};

/// What its members point to must outlive the run. With the defaults a run is silent.
struct Context {
  Cancellation cancellation;
  /// The default for studies that don't set `threads`. 0 means all the cores that the process may
  /// use.
  int threads = 0;
  Log log;
  Progress* progress = nullptr;
  /// Where the rows go, in addition to the results folder's CSV files, which the run writes itself.
  std::vector<Sink*> sinks;
  /// Whether readable text goes to a terminal, where a person reads it, and not to a pipe or file.
  bool is_terminal = false;
  /// Whether readable text may hold a terminal's colour codes.
  bool may_use_colour = false;
  /// The interpreter for Python files, unless the user names one. If it is "", the path is
  /// searched.
  std::string python;
  /// The front end's own functions, which strategy names may refer to. See ParseContext::lent.
  std::map<std::string, std::any> lent;
  /// Rank 0's side of an MPI job.
  Coordinator* coordinator = nullptr;
  std::chrono::duration<double> time_between_saves{3};
  /// Optional. Called from another thread if a cancelled run has saved its work, but is slow to
  /// stop. The function may end the process, and no work is then lost.
  std::function<void()> if_slow_to_stop;
};

}  // namespace playout
