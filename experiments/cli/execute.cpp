#include "experiments/cli/execute.hpp"

#include <filesystem>
#include <optional>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/cli/fingerprint.hpp"
#include "experiments/cli/launch.hpp"
#include "experiments/cli/run_record.hpp"
#include "experiments/cli/saved_run.hpp"
#include "experiments/cli/watch.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/progress.hpp"
#include "experiments/process/child.hpp"
#include "experiments/report/report.hpp"

namespace playout {
namespace {

constexpr const char* kRunRecord = "run.toml";

std::string table_file(const Study& study, const std::string& table) {
  return fmt::format("{}/{}.csv", study.name, table);
}

void check(const Manner& manner) {
  if (manner.resume && manner.force) {
    throw InputError("--resume keeps the earlier results and --force removes them; give only one");
  }
  if (manner.resume && manner.out.empty()) {
    throw InputError("--resume needs the folder of the run to go on with: add --out DIR");
  }
}

/// Whether --force must spare an earlier result, such as a trained policy, that this run reads.
bool reads_earlier_results(const Plan& plan, const std::string& out) {
  if (out.empty() || !ResultsFolder::holds_results(out)) return false;
  const ResultsFolder folder(out, {}, ResultsFolder::Earlier::kKeep);
  return unread_files(folder, plan) != folder.files_in("");
}

ResultsFolder::Earlier fate_of_earlier_results(const Plan& plan, const Manner& manner) {
  using enum ResultsFolder::Earlier;
  if (manner.force) return reads_earlier_results(plan, manner.out) ? kKeep : kRemove;
  return manner.resume ? kKeep : kRefuse;
}

std::optional<ResultsFolder> open_folder(const Plan& plan, const Manner& manner) {
  if (manner.out.empty() && manner.config_name.empty()) return std::nullopt;
  std::vector<std::string> planned = {kRunRecord};
  for (const Study& study : plan) {
    for (const std::string& table : study.kind->tables) planned.push_back(table_file(study, table));
  }
  return std::make_optional<ResultsFolder>(
      manner.out.empty() ? ResultsFolder::create_new(manner.config_name) : manner.out, planned,
      fate_of_earlier_results(plan, manner));
}

void print_file(const std::string& path) {
  constexpr std::size_t kBlockBytes = std::size_t{1} << 16;
  if (!std::filesystem::exists(path)) return;
  const OpenFile file(path, O_RDONLY);
  std::string block;
  for (std::uint64_t at = 0; !(block = file.read(at, kBlockBytes)).empty(); at += block.size()) {
    print_result(block);
  }
}

/// One sitting of a run.
class Execution {
 public:
  Execution(const Plan& plan, const Manner& manner, Launch& launch)
      : plan_(plan), manner_(manner), launch_(launch), folder_(open_folder(plan, manner)) {
    if (!folder_) return;
    if (manner.force) {
      for (const std::string& name : unread_files(*folder_, plan)) folder_->remove(name);
    }
    if (manner.resume && !manner.quiet && folder_->files_in("").empty()) {
      print_message(quote(folder_->path()) + " holds no run yet, so this one starts afresh");
    }
    saved_.emplace(*folder_, plan, manner.csv);
    remove_report(*folder_);
    write_whole_file(folder_->claim(kRunRecord), run_record(plan));
  }

  Checkpoint* checkpoint() { return saved_ ? &saved_->checkpoint() : nullptr; }

  /// The end of a message about a run that stopped early.
  std::string way_on() const {
    return folder_ ? "; to go on:\n  " + launch_.resume_command(folder_->path()) : "";
  }

  void run_studies() {
    for (const Study& study : plan_) {
      if (manner_.csv && &study != plan_.data()) print_result("\n");
      const std::string text = outcome_of(study);
      print_result(has_headings()
                       ? fmt::format("== {} ({}) ==\n\n{}\n", study.name, study.kind->name, text)
                       : text);
      flush_results();
    }
  }

  void conclude() {
    const Coordinator* const coordinator = launch_.coordinator();
    if (coordinator != nullptr && coordinator->chunks_shared() > 0 && !manner_.quiet) {
      print_message(fmt::format("The other ranks did {} chunks, at {} bytes of messages each",
                                with_commas(coordinator->chunks_shared()),
                                coordinator->bytes_shared() / coordinator->chunks_shared()));
    }
    if (!folder_) return;
    announce(fmt::format("The tables and {} are in {}", kRunRecord, folder_->path()));
    if (manner_.report) report(*folder_);
  }

 private:
  /// The folder's name is a result of `run`, which may have chosen it.
  void announce(const std::string& whereabouts) const {
    if (has_headings()) {
      print_result(whereabouts + "\n");
      flush_results();
    } else if (!manner_.quiet) {
      print_message(whereabouts);
    }
  }

  /// The tables are safe by now, so a run has succeeded even if this does not.
  void report(ResultsFolder& folder) const {
    std::string page;
    try {
      if (!manner_.quiet && messages_go_to_terminal()) print_status("Drawing the report");
      page = write_report(folder.path(), folder);
    } catch (const Interrupted&) {
      throw Interrupted("; to draw the report: playout report " + shell_word(folder.path()));
    } catch (const std::exception& error) {
      print_message(std::string("playout: no report: ") + error.what());
      return;
    }
    announce("The report is " + page);
  }

  bool has_headings() const { return !manner_.config_name.empty() && !manner_.csv; }

  /// Both return what there is for a reader.
  std::string outcome_of(const Study& study) {
    if (!saved_) return run(study);
    if (const std::optional<std::string> text = saved_->finished_text(study)) {
      if (!manner_.quiet) print_message(study.name + ": finished earlier");
      if (manner_.csv && !study.kind->tables.empty()) {
        print_file(folder_->path() + "/" + table_file(study, tables_of(study).front()));
      }
      return *text;
    }
    saved_->begin(study);
    std::string text = run(study);
    saved_->finish(study, text);
    return text;
  }

  std::string run(const Study& study) {
    Results results(study.name, tables_of(study), study.grid,
                    {.folder = folder_ ? &*folder_ : nullptr, .csv = manner_.csv});
    Progress progress(study.name, {.is_quiet = manner_.quiet, .can_resume = saved_.has_value()});
    const std::vector<std::string> jobs = job_names(study);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      Driver driver(std::bind_front(&Progress::update, &progress),
                    {.checkpoint = checkpoint(),
                     .job = jobs[i],
                     .recall_observer = std::bind_front(&Progress::recall, &progress),
                     .coordinator = launch_.coordinator()});
      launch_.run_job(study, i, driver, results);
      if (interrupt_requested()) throw Interrupted();
    }
    progress.finish();
    return results.finish();
  }

  const Plan& plan_;
  const Manner& manner_;
  Launch& launch_;
  std::optional<ResultsFolder> folder_;
  std::optional<SavedRun> saved_;
};

/// Saves what was done, and throws the current error again, with the way to go on if there is one.
[[noreturn]] void stop_early(Execution& execution, const std::exception& error) {
  try {
    if (execution.checkpoint() != nullptr) execution.checkpoint()->save();
  } catch (const std::system_error& failure) {
    // The last save still stands, and an earlier error is likely to have the same cause.
    if (interrupt_requested()) print_message(std::string("playout: ") + failure.what());
  }
  if (interrupt_requested()) throw Interrupted(execution.way_on());
  const bool may_pass = dynamic_cast<const std::system_error*>(&error) != nullptr ||
                        dynamic_cast<const RankError*>(&error) != nullptr;
  if (may_pass) throw std::runtime_error(error.what() + execution.way_on());
  throw;
}

}  // namespace

void execute(const Plan& plan, const Manner& manner, Launch& launch) {
  check(manner);
  const Seconds between_saves = time_between_saves();
  if (manner.dry_run) {
    print_result(dry_run_record(plan));
    return;
  }
  catch_interrupts();
  Execution execution(plan, manner, launch);
  const std::jthread watch =
      start_watch(execution.checkpoint(), between_saves,
                  std::string("playout: ") + Interrupted(execution.way_on()).what());
  try {
    execution.run_studies();
  } catch (const std::exception& error) {
    stop_early(execution, error);
  }
  execution.conclude();
}

}  // namespace playout
