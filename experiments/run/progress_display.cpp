#include "experiments/run/progress_display.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/text.hpp"
#include "experiments/driver/schedule.hpp"

namespace playout {
namespace {

constexpr Seconds kBetweenBars{0.1};
constexpr Seconds kBetweenLines{10};
constexpr Seconds kShortestTimeShown{0.25};
constexpr Seconds kEnoughToForecast{1};
constexpr Seconds kLongTimeLeft{60};
constexpr Seconds kLongTimeTaken{20};

std::string readable_rate(double units, Seconds time, const std::string& unit) {
  const double rate = units / time.count();
  if (rate >= 1e9) return fmt::format("{:.2f}G {}/s", rate / 1e9, unit);
  if (rate >= 1e6) return fmt::format("{:.1f}M {}/s", rate / 1e6, unit);
  if (rate >= 1e4) return fmt::format("{:.1f}k {}/s", rate / 1e3, unit);
  return fmt::format("{:.{}f} {}/s", rate, rate < 10 ? 1 : 0, unit);
}

/// `unit` is a regular plural.
std::string readable_count(double units, std::string unit) {
  if (unit.ends_with('s')) unit.pop_back();
  return counted(std::llround(units), unit);
}

std::string readable_time(Seconds time) {
  const double seconds = time.count();
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  if (seconds < 3600) return fmt::format("{:.1f} min", seconds / 60);
  if (seconds < 86400) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.1f} days", seconds / 86400);
}

/// A status line that wraps can't be erased, so the bar takes only the room that the text leaves.
std::string with_bar(const std::string& study, double share, const std::string& figures,
                     int columns) {
  const int width = std::min(30, columns - static_cast<int>(display_width(study + figures)) - 4);
  if (width < 5) return std::string(start_of(figures, columns));
  const auto filled = static_cast<int>(share * width);
  return fmt::format("{} [{}{}] {}", study, std::string(filled, '#'),
                     std::string(width - filled, '.'), figures);
}

}  // namespace

void ProgressDisplay::begin_study(const std::string& name) {
  study_ = name;
  may_need_warning_ = folder_.empty();
  study_start_ = work_start_ = last_shown_ = Clock::now();
  unit_.clear();
  done_ = recalled_ = 0;
}

void ProgressDisplay::update(const Work& work, std::uint64_t finished, bool is_recalled) {
  const Clock::time_point now = Clock::now();
  if (finished == 0) {
    if (std::exchange(unit_, work.unit) != work.unit) done_ = recalled_ = 0;
    work_finished_ = work_done_ = 0;
    work_start_ = now;
    return;
  }
  const double more = work.units_in(finished) - work_finished_;
  if (more == 0) return;
  work_finished_ += more;
  (is_recalled ? recalled_ : done_) += more;
  if (!is_recalled) work_done_ += more;
  if (work_done_ == 0) {
    study_start_ += now - work_start_;
    work_start_ = now;
  } else if (may_need_warning_ && is_long(work, now)) {
    may_need_warning_ = false;
    screen_.message(
        "playout: warning: this run can't be resumed if it is stopped; add --out DIR to allow "
        "that");
  }
  if (is_quiet_ || now - last_shown_ < (draws_bar_ ? kBetweenBars : kBetweenLines)) return;
  last_shown_ = now;
  (draws_bar_ ? screen_.status : screen_.message)(describe(work, now));
}

Seconds ProgressDisplay::time_left(const Work& work, Clock::time_point now) const {
  return Seconds(now - work_start_) * (work.units_in(work.items) - work_finished_) / work_done_;
}

bool ProgressDisplay::is_long(const Work& work, Clock::time_point now) const {
  if (now - study_start_ > kLongTimeTaken) return true;
  return !work.is_settled && now - work_start_ > kEnoughToForecast &&
         time_left(work, now) > kLongTimeLeft;
}

std::string ProgressDisplay::describe(const Work& work, Clock::time_point now) const {
  const double share = work_finished_ / work.units_in(work.items);
  std::string figures = fmt::format("{:.0f}%, ", std::floor(100 * share));
  figures +=
      work_done_ == 0
          ? "reading the checkpoint"
          : fmt::format("{}, {}{} left", readable_rate(work_done_, now - work_start_, unit_),
                        work.is_settled ? "at most " : "", readable_time(time_left(work, now)));
  if (work.remark) figures += work.remark();
  return draws_bar_ ? with_bar(study_, share, figures, screen_.columns() - 1)
                    : study_ + ": " + figures;
}

void ProgressDisplay::end_study() {
  if (is_quiet_) return;
  screen_.status("");
  const Seconds elapsed = Clock::now() - study_start_;
  if (recalled_ > 0) {
    screen_.message(
        fmt::format("{}: {} came from the checkpoint", study_, readable_count(recalled_, unit_)));
  }
  if (done_ == 0 || (elapsed < kShortestTimeShown && recalled_ == 0)) return;
  screen_.message(fmt::format("{}: {} in {}, {}", study_, readable_count(done_, unit_),
                              readable_time(elapsed), readable_rate(done_, elapsed, unit_)));
}

}  // namespace playout
