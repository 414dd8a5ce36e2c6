#include "experiments/table/text_table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

/// Writes a cell for a person to read.
struct Readable {
  Look look;

  std::string operator()(std::monostate /*empty*/) const { return ""; }
  std::string operator()(bool truth) const { return truth ? "yes" : "no"; }
  std::string operator()(std::uint64_t number) const { return with_commas(number); }
  std::string operator()(std::int64_t number) const {
    const auto bits = static_cast<std::uint64_t>(number);
    return number < 0 ? "-" + with_commas(-bits) : with_commas(bits);
  }
  std::string operator()(double number) const {
    if (std::isnan(number)) return "";
    if (look == Look::kPercent) return percent(number);
    if (look == Look::kExact) return fmt::format("{}", number);
    if (look == Look::kPValue && number < 0.001) return "<0.001";
    const bool is_tiny = number != 0 && std::abs(number) < 0.001;
    return is_tiny ? fmt::format("{:.1e}", number) : fmt::format("{:.3f}", number);
  }
  std::string operator()(const std::string& text) const { return printable(text); }
};

/// The heading, the line under it and the cells of one column, all padded to one width.
std::vector<std::string> draw_column(const Column& column, std::size_t index,
                                     const std::vector<Row>& rows) {
  const Readable readable{column.look};
  std::vector<std::string> cells = {readable(column.name), ""};
  bool has_text = false;
  for (const Row& row : rows) {
    cells.push_back(std::visit(readable, row[index].value));
    has_text = has_text || std::holds_alternative<std::string>(row[index].value);
  }
  const std::size_t width = display_width(std::ranges::max(cells, {}, display_width));
  cells[1].assign(width, '-');
  for (std::string& cell : cells) {
    cell.insert(has_text ? cell.size() : 0, width - display_width(cell), ' ');
  }
  return cells;
}

}  // namespace

std::string draw_table(const std::vector<Column>& columns, const std::vector<Row>& rows) {
  std::vector<std::string> lines(rows.size() + 2);
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index].look == Look::kHidden) continue;
    const std::vector<std::string> cells = draw_column(columns[index], index, rows);
    for (std::size_t line = 0; line < lines.size(); ++line) lines[line] += cells[line] + "  ";
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return join(lines, "\n") + "\n";
}

std::string percent(double fraction) { return fmt::format("{:.3f}%", 100 * fraction); }

}  // namespace playout
