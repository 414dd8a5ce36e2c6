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
  explicit Progress(std::string study);

  /// A call with no item finished starts a new piece of work.
  void update(const Work& work, std::uint64_t finished);

  /// Says how long the study took, unless it was over at once.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  std::string describe(const Work& work, std::uint64_t finished, Clock::time_point now) const;

  std::string study_;
  bool draws_bar_;
  Clock::time_point study_start_ = Clock::now();
  Clock::time_point work_start_ = study_start_;
  Clock::time_point last_shown_ = study_start_;
  std::string unit_;
  double earlier_units_ = 0;
  double units_ = 0;
};

}  // namespace playout
