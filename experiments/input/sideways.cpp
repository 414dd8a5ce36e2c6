#include "experiments/input/sideways.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/input/cells.hpp"

namespace playout::input {

void check_not_sideways(std::span<const Line> lines, char separator, const Format& format,
                        bool may_list_cards) {
  // Fewer may be settings above a table, such as `Jokers,1`.
  constexpr std::size_t kFewestLabels = 3;
  std::set<int> fields;
  std::vector<std::string> labels;
  std::uint64_t first_line = 0;
  for (const Line& line : lines.first(std::min(lines.size(), kMostTitleLines))) {
    const std::vector<std::string> cells =
        words_of(replace_all(line.text, "\"", ""), std::string(1, separator));
    if (cells.size() < 2 || !number_in(cells[1]) || is_comment(line.text)) continue;
    const int field = field_named(format, cells[0]);
    if (field == kNoField || format.fields[field].kind != Field::Kind::kCount) continue;
    if (may_list_cards && !equal_ignoring_case(cells[0], format.fields[field].name)) continue;
    if (!fields.insert(field).second) continue;
    if (labels.empty()) first_line = line.number;
    labels.push_back(quote(cells[0]));
  }
  if (labels.size() < kFewestLabels) return;
  throw InputError(fmt::format(
      "line {}: the rows start with {}, so the players seem to be in columns; they should be in "
      "rows, under a header such as {}",
      first_line, join(labels, ", "), quote(format.example_header)));
}

}  // namespace playout::input
