// CSV as in RFC 4180. Reals get ten significant digits, whatever the locale. Text that a
// spreadsheet would run as a formula gets an apostrophe in front, which keeps it text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "experiments/table/sink.hpp"

namespace playout {

/// The fields between commas, and a \n.
std::string csv_line(const Row& row);

/// An option's value as it would be typed: text as it stands, and a real with all its digits.
std::string option_text(const Cell& cell);

/// Hands `write` the header at once, and then a line for each row.
class CsvTable : public TableSink {
 public:
  CsvTable(const TableInfo& table, std::function<void(std::string_view line)> write);

  void set_options(const Row& options) override;
  void add(const Row& row) override;

 private:
  std::function<void(std::string_view)> write_;
  /// The option columns, each after a comma, and a \n.
  std::string line_end_;
  std::string buffer_;
};

}  // namespace playout
