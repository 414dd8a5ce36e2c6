#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "experiments/run/context.hpp"

namespace playout {

/// Where a front end shows progress.
struct ProgressScreen {
  /// Gives the width of a line. Null if the screen can't redraw a line.
  std::function<int()> columns;
  /// Redraws the status line, or with "" clears it.
  std::function<void(std::string_view)> status;
  std::function<void(std::string_view)> message;
};

/// Shows each study's progress, with its rate and the time left. It draws a bar if the screen can
/// redraw a line, and otherwise prints a plain line now and then. It warns of a long study that
/// can't be resumed, even if `is_quiet`.
class ProgressDisplay : public Progress {
 public:
  ProgressDisplay(ProgressScreen screen, bool is_quiet)
      : screen_(std::move(screen)), is_quiet_(is_quiet) {}

  void begin_run(const std::string& folder) override { folder_ = folder; }
  void begin_study(const std::string& name) override;
  /// Items that came from the checkpoint are left out of the rate and the times.
  void update(const Work& work, std::uint64_t finished, bool is_recalled) override;
  /// Says how long the study took, unless it was over at once.
  void end_study() override;

  /// The folder from which the run can be resumed, or "".
  const std::string& folder() const { return folder_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::duration<double> time_left(const Work& work, Clock::time_point now) const;
  bool is_long(const Work& work, Clock::time_point now) const;
  std::string describe(const Work& work, Clock::time_point now) const;

  ProgressScreen screen_;
  std::string folder_;
  std::string study_;
  bool is_quiet_;
  bool may_need_warning_ = false;
  bool draws_bar_ = screen_.columns != nullptr;
  Clock::time_point study_start_;
  Clock::time_point work_start_;
  Clock::time_point last_shown_;
  std::string unit_;
  /// The finished units of the current work: in total, and without those from the checkpoint.
  double work_finished_ = 0;
  double work_done_ = 0;
  /// Units done in this run and units from the checkpoint, summed over the study's work. Both
  /// restart when the unit changes.
  double done_ = 0;
  double recalled_ = 0;
};

}  // namespace playout
