#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "experiments/driver/work.hpp"

namespace playout {

/// Shows one study's progress on standard error, with its rate and the time left: as a bar on a
/// terminal, and otherwise as a plain line now and then.
class Progress {
 public:
  struct Circumstances {
    bool is_quiet;
    /// If not, a study that turns out to be long says so, however quiet.
    bool can_resume;
  };

  Progress(std::string study, Circumstances circumstances);

  /// A call with no item finished starts a new piece of work.
  void update(const Work& work, std::uint64_t finished);

  /// The same, for items that come from a checkpoint, which count towards no rate or time.
  void recall(const Work& work, std::uint64_t finished);

  /// Says how long the study took, unless it was over at once.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::duration<double> time_left(const Work& work, Clock::time_point now) const;
  bool is_long(const Work& work, Clock::time_point now) const;
  void show(const Work& work, Clock::time_point now);
  std::string describe(const Work& work, Clock::time_point now) const;
  double units(std::uint64_t items) const { return static_cast<double>(items) * units_per_item_; }

  std::string study_;
  bool is_quiet_;
  bool owes_warning_;
  bool draws_bar_;
  Clock::time_point study_start_ = Clock::now();
  Clock::time_point work_start_ = study_start_;
  Clock::time_point last_shown_ = study_start_;
  std::string unit_;
  double units_per_item_ = 1;
  /// Items of the current work, and units of the work before it.
  std::uint64_t finished_ = 0;
  std::uint64_t recalled_ = 0;
  double earlier_done_ = 0;
  double earlier_recalled_ = 0;
};

}  // namespace playout
