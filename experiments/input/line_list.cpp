#include "experiments/input/line_list.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace playout::input {

void LineList::add(std::uint64_t line) {
  constexpr std::size_t kMostRuns = 50;
  if (line <= last_) return;
  last_ = line;
  ++size_;
  if (!runs_.empty() && runs_.back().last + 1 == line) {
    runs_.back().last = line;
  } else if (runs_.size() < kMostRuns) {
    runs_.push_back({line, line});
  }
}

std::string LineList::say(std::string_view one, std::string_view several) const {
  if (size_ == 1) return fmt::format("line {} {}", last_, one);
  std::vector<std::string> named;
  std::uint64_t unnamed = size_;
  for (const auto& [first, last] : runs_) {
    named.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    unnamed -= last - first + 1;
  }
  return fmt::format("lines {}{} {}", join(named, ", "),
                     unnamed == 0 ? "" : " and " + with_commas(unnamed) + " more", several);
}

}  // namespace playout::input
