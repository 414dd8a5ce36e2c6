#include "experiments/output/progress.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "experiments/output/console.hpp"
#include "sim/text.hpp"

namespace playout {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kBetweenBars{0.1};
constexpr Seconds kBetweenLines{10};
constexpr Seconds kWorthMentioning{0.25};

std::string readable_rate(double units, Seconds time, const std::string& unit) {
  const double rate = units / time.count();
  if (rate >= 1e9) return fmt::format("{:.2f}G {}/s", rate / 1e9, unit);
  if (rate >= 1e6) return fmt::format("{:.1f}M {}/s", rate / 1e6, unit);
  if (rate >= 1e4) return fmt::format("{:.1f}k {}/s", rate / 1e3, unit);
  return fmt::format("{:.{}f} {}/s", rate, rate < 10 ? 1 : 0, unit);
}

std::string readable_time(Seconds time) {
  const double seconds = time.count();
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  if (seconds < 3600) return fmt::format("{:.1f} min", seconds / 60);
  if (seconds < 86400) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.1f} days", seconds / 86400);
}

/// A status that wraps can't be erased, so the bar takes only the room that the words leave.
std::string with_bar(const std::string& study, double share, const std::string& figures) {
  winsize size{};
  const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  const int columns = (is_known ? size.ws_col : 80) - 1;
  const int width = std::min(30, columns - static_cast<int>(display_width(study + figures)) - 4);
  if (width < 5) return figures.substr(0, columns);
  const auto filled = static_cast<int>(share * width);
  return fmt::format("{} [{}{}] {}", study, std::string(filled, '#'),
                     std::string(width - filled, '.'), figures);
}

}  // namespace

Progress::Progress(std::string study)
    : study_(std::move(study)), draws_bar_(messages_go_to_terminal()) {}

void Progress::update(const Work& work, std::uint64_t finished) {
  const Clock::time_point now = Clock::now();
  if (finished == 0) {
    earlier_units_ = work.unit == unit_ ? earlier_units_ + units_ : 0;
    unit_ = work.unit;
    work_start_ = now;
  }
  units_ = static_cast<double>(finished) * work.units_per_item;
  if (finished == 0 || now - last_shown_ < (draws_bar_ ? kBetweenBars : kBetweenLines)) return;
  last_shown_ = now;
  (draws_bar_ ? print_status : print_message)(describe(work, finished, now));
}

std::string Progress::describe(const Work& work, std::uint64_t finished,
                               Clock::time_point now) const {
  const double share = static_cast<double>(finished) / static_cast<double>(work.items);
  const Seconds elapsed = now - work_start_;
  const std::string figures = fmt::format(
      "{:.0f}%, {}, {}{} left", std::floor(100 * share), readable_rate(units_, elapsed, unit_),
      work.is_settled ? "at most " : "", readable_time(elapsed * (1 - share) / share));
  return draws_bar_ ? with_bar(study_, share, figures) : study_ + ": " + figures;
}

void Progress::finish() {
  print_status("");
  const Seconds elapsed = Clock::now() - study_start_;
  const double units = earlier_units_ + units_;
  if (elapsed < kWorthMentioning || units == 0) return;
  print_message(fmt::format("{}: {} {} in {}, {}", study_, with_commas(std::llround(units)), unit_,
                            readable_time(elapsed), readable_rate(units, elapsed, unit_)));
}

}  // namespace playout
