// The two ways in which results reach standard output.
#pragma once

#include <optional>
#include <utility>

#include <fcntl.h>

#include "base/open_file.hpp"
#include "base/system.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/table/text_sink.hpp"

namespace playout {

/// Prints each study for a reader, when it ends.
class TerminalSink : public TextSink {
 public:
  explicit TerminalSink(bool has_headings) : has_headings_(has_headings) {}

  void stream(const std::string& text) override { print_result(text); }
  void end_study() override { show_saved_study(study(), {.text = text()}); }
  bool accepts_saved_study() const override { return true; }

  void show_saved_study(const StudyInfo& study, const SavedStudy& saved) override {
    const std::string heading = fmt::format("== {} ({}) ==\n\n", study.name, study.kind);
    print_result(has_headings_ ? heading + saved.text + "\n" : saved.text);
    flush_results();
  }

 private:
  bool has_headings_;
};

/// Prints each study's main table as CSV, row by row, with an empty line between studies.
class CsvOutputSink : public Sink {
 public:
  void begin_study(const StudyInfo& /*study*/) override {
    if (!std::exchange(is_first_, false)) print_result("\n");
  }
  TableSink* open_table(const TableInfo& table) override {
    return table.is_main ? &table_.emplace(table, print_result) : nullptr;
  }
  void end_study() override { flush_results(); }
  bool accepts_saved_study() const override { return true; }

  void show_saved_study(const StudyInfo& study, const SavedStudy& saved) override {
    begin_study(study);
    if (is_present(saved.main_table))
      for_each_block(OpenFile(saved.main_table, O_RDONLY), print_result);
    end_study();
  }

 private:
  bool is_first_ = true;
  std::optional<CsvTable> table_;
};

}  // namespace playout
