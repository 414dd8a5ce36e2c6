#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/open_file.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/invocation.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/driver/shortage.hpp"
#include "experiments/process/child.hpp"
#include "experiments/report/report.hpp"
#include "experiments/run/progress_display.hpp"
#include "experiments/run/results_folder.hpp"
#include "experiments/run/run.hpp"
#include "experiments/table/text_sink.hpp"

namespace playout {
namespace {

/// Prints each study for a reader, when it ends.
class TerminalSink : public TextSink {
 public:
  explicit TerminalSink(bool has_headings) : has_headings_(has_headings) {}

  void stream(const std::string& text) override { print_result(text); }
  void failure(const std::string& /*text*/) override {}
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

/// Keeps what checks found to be wrong, for the program's last words and its exit status.
struct FailureSink : Sink {
  TableSink* open_table(const TableInfo& /*table*/) override { return nullptr; }
  void failure(const std::string& text) override { failures.push_back(text); }
  bool accepts_saved_study() const override { return true; }

  std::vector<std::string> failures;
};

bool is_flag(const std::string& word, std::string_view flag) {
  return lower_case(word.substr(0, word.find('='))) == flag;
}

/// The end of a message about a run that stopped early, with a command to paste into a shell.
std::string resume_hint(const Invocation& invocation, const std::string& folder) {
  if (folder.empty()) return "";
  const std::vector<std::string>& typed = invocation.words;
  // The words after -- are not flags.
  const auto flags_end = std::ranges::find(typed, "--");
  std::vector<std::string> words = {program_invocation_name};
  std::copy_if(typed.begin(), flags_end, std::back_inserter(words), [](const std::string& word) {
    return !is_flag(word, "--force") && !is_flag(word, "--resume");
  });
  if (std::ranges::none_of(words, [](const std::string& word) { return is_flag(word, "--out"); })) {
    words.insert(words.end(), {"--out", folder});
  }
  words.emplace_back("--resume");
  words.insert(words.end(), flags_end, typed.end());
  std::ranges::transform(words, words.begin(), pasteable_word);
  return "; to go on:\n  " + invocation.mpi.launcher() + join(words, " ");
}

/// Returns the results folder.
std::string run_on_terminal(const Request& request, const OutputOptions& output,
                            const Invocation& invocation, Context context) {
  TerminalSink terminal(output.headings);
  CsvOutputSink csv;
  ProgressDisplay progress({.columns = messages_go_to_terminal() ? terminal_columns : nullptr,
                            .status = print_status,
                            .message = print_message},
                           output.quiet);
  const auto hint = [&] { return resume_hint(invocation, progress.folder()); };
  FailureSink checks;
  context.sinks = {output.csv ? static_cast<Sink*>(&csv) : &terminal, &checks};
  context.progress = &progress;
  context.if_slow_to_stop = [&] {
    print_message(std::string("playout: ") + Interrupted(hint()).what());
    std::_Exit(kInterruptedStatus);
  };
  cancel_on_signals(context.cancellation);
  try {
    std::string folder = run(request, invocation.catalog, context);
    if (!checks.failures.empty()) throw std::runtime_error(join(checks.failures, "\nplayout: "));
    return folder;
  } catch (const Interrupted&) {
    throw Interrupted(hint());
  } catch (const std::system_error& error) {
    throw std::runtime_error(error.what() + hint());
  } catch (const std::bad_alloc& error) {
    throw std::runtime_error(explanation_of(error) + hint());
  } catch (const MachineError& error) {
    throw std::runtime_error(std::string(trim(error.what())) + hint());
  } catch (const RankError& error) {
    throw std::runtime_error(error.what() + hint());
  }
}

/// Returns the report's path, or "" if it can't be drawn. The tables are saved by now, so the run
/// succeeds either way.
std::string try_to_report(const std::string& folder, const Invocation& invocation) {
  try {
    return write_report({folder, folder}, invocation.catalog, invocation.context.cancellation);
  } catch (const Interrupted&) {
    throw Interrupted("; to draw the report: playout report " + pasteable_word(folder));
  } catch (const std::exception& error) {
    print_message("playout: no report: " + explanation_of(error));
    return "";
  }
}

}  // namespace

void execute(const Request& request, const OutputOptions& output, const Invocation& invocation) {
  Context context = invocation.context;
  context.log = console_log(output.quiet);
  if (output.dry_run) {
    print_result(dry_run(request, invocation.catalog, context));
    return;
  }
  const std::string folder = run_on_terminal(request, output, invocation, context);

  if (const Coordinator* ranks = context.coordinator;
      ranks != nullptr && ranks->chunks_shared() > 0) {
    context.log.status(fmt::format("The other ranks did {} chunks, at {} bytes of messages each",
                                   with_commas(ranks->chunks_shared()),
                                   ranks->bytes_shared() / ranks->chunks_shared()));
  }
  if (folder.empty()) return;
  // `playout run` may choose the folder itself, so it prints the folder among its results.
  const auto announce = [&](const std::string& line) {
    output.headings && !output.csv ? print_result(line + "\n") : context.log.status(line);
    flush_results();
  };
  announce(fmt::format("The tables and {} are in {}", kRunRecordFile, folder));
  if (!output.report) return;
  if (!output.quiet && messages_go_to_terminal()) print_status("Drawing the report");
  if (const std::string page = try_to_report(folder, invocation); !page.empty()) {
    announce("The report is " + page);
  }
}

}  // namespace playout
