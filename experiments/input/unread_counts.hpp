#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "experiments/input/table_reader.hpp"

namespace playout::input {

/// Finds the user's own columns that hold only small counts, and so may be meant for the study.
class UnreadCounts {
 public:
  /// `carried` are the ascending indexes of the user's own. A format without counts suspects none.
  UnreadCounts(const std::vector<Column>& columns, const std::vector<std::size_t>& carried,
               const Format& format);

  void add(const Row& row);
  std::optional<std::string> note() const;

 private:
  struct Suspect {
    Column column;
    bool is_filled = false;
    bool is_small = true;
  };

  std::vector<Suspect> suspects_;
};

}  // namespace playout::input
