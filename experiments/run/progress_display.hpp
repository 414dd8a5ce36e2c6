#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "experiments/run/context.hpp"

namespace playout {

/// Where a front end shows progress.
struct ProgressScreen {
  /// How wide a line may be. Null if no line can be redrawn.
  std::function<int()> columns;
  /// Redraws the status line, or with "" clears it.
  std::function<void(std::string_view)> status;
  std::function<void(std::string_view)> message;
};

/// Shows each study's progress, with its rate and the time left: as a bar where that can be
/// redrawn, and otherwise as a plain line now and then. A long study that can't be resumed says so,
/// even if `is_quiet`.
class ProgressDisplay : public Progress {
 public:
  ProgressDisplay(ProgressScreen screen, bool is_quiet)
      : screen_(std::move(screen)), is_quiet_(is_quiet) {}

  void begin_run(const std::string& folder) override { folder_ = folder; }
  void begin_study(const std::string& name) override;
  /// Recalled items count towards no rate or time.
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
  bool owes_warning_ = false;
  bool draws_bar_ = screen_.columns != nullptr;
  Clock::time_point study_start_;
  Clock::time_point work_start_;
  Clock::time_point last_shown_;
  std::string unit_;
  /// The current work's finished units, and those of them that were not recalled.
  double work_finished_ = 0;
  double work_done_ = 0;
  /// Over all the study's work since the unit last changed.
  double done_ = 0;
  double recalled_ = 0;
};

}  // namespace playout
