#include "experiments/cli/execute.hpp"

#include <optional>

#include <fmt/core.h>

#include "experiments/cli/run_record.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/progress.hpp"

namespace playout {
namespace {

constexpr const char* kRunRecord = "run.toml";

std::optional<ResultsFolder> open_folder(const Plan& plan, const Manner& manner) {
  if (manner.out.empty() && manner.config_name.empty()) return std::nullopt;
  std::vector<std::string> planned = {kRunRecord};
  for (const Study& study : plan) {
    for (const std::string& table : study.kind->tables) {
      planned.push_back(fmt::format("{}/{}.csv", study.name, table));
    }
  }
  return ResultsFolder(
      manner.out.empty() ? ResultsFolder::create_new(manner.config_name) : manner.out, planned,
      manner.force);
}

/// Returns what there is for a reader.
std::string run_study(const Study& study, Destination destination, bool quiet) {
  Results results(study.name, study.kind->tables, study.grid, destination);
  Progress progress(study.name);
  Driver driver([&](const Work& work, std::uint64_t finished) {
    if (!quiet) progress.update(work, finished);
  });
  for (std::size_t i = 0; i < study.jobs.size(); ++i) {
    const Settings& settings = study.grid[i];
    results.begin(settings);
    with_threads(settings.has("threads") ? settings.integer("threads") : usable_cores(),
                 [&] { study.jobs[i].run(driver, results); });
    if (interrupt_requested()) throw Interrupted();
  }
  progress.finish();
  return results.finish();
}

}  // namespace

void execute(const Plan& plan, const Manner& manner) {
  if (manner.dry_run) {
    print_result(dry_run_record(plan));
    return;
  }
  catch_interrupts();
  std::optional<ResultsFolder> folder = open_folder(plan, manner);
  if (folder) write_whole_file(folder->claim(kRunRecord), run_record(plan));

  const bool has_headings = !manner.config_name.empty() && !manner.csv;
  for (const Study& study : plan) {
    if (manner.csv && &study != plan.data()) print_result("\n");
    const std::string text =
        run_study(study, {folder ? &*folder : nullptr, manner.csv}, manner.quiet);
    print_result(has_headings
                     ? fmt::format("== {} ({}) ==\n\n{}\n", study.name, study.kind->name, text)
                     : text);
    flush_results();
  }
  if (!folder) return;
  // The folder's name is a result of `run`, which may have chosen it.
  const std::string whereabouts =
      fmt::format("The tables and {} are in {}", kRunRecord, folder->path());
  if (has_headings) {
    print_result(whereabouts + "\n");
  } else if (!manner.quiet) {
    print_message(whereabouts);
  }
}

}  // namespace playout
