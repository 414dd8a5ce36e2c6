#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace playout::input {

/// The lines that a note is about. It counts all of them, and names the first in bounded memory.
class LineList {
 public:
  /// Ignores a line that is not past the last, so that reading part of a file again adds nothing.
  void add(std::uint64_t line);

  std::uint64_t size() const { return size_; }

  /// "line 4 " and then `one`, or "lines 4, 7-9 and 20 more " and then `several`.
  std::string say(std::string_view one, std::string_view several) const;

 private:
  struct Run {
    std::uint64_t first;
    std::uint64_t last;
  };

  std::vector<Run> runs_;
  std::uint64_t size_ = 0;
  std::uint64_t last_ = 0;
};

}  // namespace playout::input
