#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"

namespace playout::input {

/// The lines that a note is about. It counts all of them, but keeps only the first few ranges.
class LineList {
 public:
  /// Ignores a line that is not after the latest one, so that reading part of a file again adds
  /// nothing.
  void add(std::uint64_t line) {
    constexpr std::size_t kMostRanges = 50;
    if (line <= last_) return;
    last_ = line;
    ++size_;
    if (!ranges_.empty() && ranges_.back().second + 1 == line) {
      ranges_.back().second = line;
    } else if (ranges_.size() < kMostRanges) {
      ranges_.emplace_back(line, line);
    }
  }

  std::uint64_t size() const { return size_; }

  /// "line 4 is empty" or "lines 4, 7-9 and 20 more are empty", or "" if there are no lines.
  std::string describe(const char* verb, const char* plural_verb, const std::string& rest) const {
    if (size_ == 0) return "";
    if (size_ == 1) return fmt::format("line {} {} {}", last_, verb, rest);
    std::vector<std::string> named;
    std::uint64_t unnamed = size_;
    for (const auto& [first, last] : ranges_) {
      named.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
      unnamed -= last - first + 1;
    }
    const std::string more = unnamed == 0 ? "" : " and " + with_commas(unnamed) + " more";
    return fmt::format("lines {}{} {} {}", join(named, ", "), more, plural_verb, rest);
  }

 private:
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges_;
  std::uint64_t size_ = 0;
  std::uint64_t last_ = 0;
};

}  // namespace playout::input
