#include "experiments/run/run.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/run/autosave.hpp"
#include "experiments/run/fingerprint.hpp"
#include "experiments/run/folder_sink.hpp"
#include "experiments/run/remote_job.hpp"
#include "experiments/run/run_record.hpp"
#include "experiments/run/saved_run.hpp"
#include "experiments/table/text_sink.hpp"

namespace playout {
namespace {

Environment environment_for(const RunOptions& options, const Context& context) {
  if (options.resume && options.force) {
    throw InputError("--resume keeps the earlier results and --force removes them; give only one");
  }
  if (options.resume && options.out.empty()) {
    throw InputError("--resume needs the folder of the run to go on with: add --out DIR");
  }
  return Environment({.log = context.log,
                      .cancellation = context.cancellation,
                      .has_folder = options.has_folder(),
                      .results_folder = options.out,
                      .needs_checksums = options.has_folder() || context.coordinator != nullptr,
                      .python = context.python,
                      .lent = context.lent});
}

/// Carries out a plan, or what an earlier run left of it.
class Execution {
 public:
  Execution(const Plan& plan, const Catalog& catalog, Environment& environment,
            const RunOptions& options, const Context& context)
      : plan_(plan),
        environment_(environment),
        products_(environment.products()),
        context_(context),
        progress_(context.progress != nullptr ? *context.progress : no_progress_) {
    if (options.has_folder()) saved_.emplace(plan, catalog, environment, options, context);
  }

  std::string run() {
    std::string folder = saved_ ? saved_->folder().path() : "";
    progress_.begin_run(folder);
    const std::jthread autosave = start_autosave(checkpoint(), context_);
    try {
      for (const Study& study : plan_) run_study(study);
    } catch (...) {
      save_after_error();
      throw;
    }
    return folder;
  }

 private:
  Checkpoint* checkpoint() { return saved_ ? &saved_->checkpoint() : nullptr; }

  void run_study(const Study& study) {
    StudyInfo info{study.name, study.kind->name, saved_.has_value()};
    for (const Setting& setting : study.settings) {
      info.options[setting.key()] = setting.texts();
      if (setting.makes_grid()) info.grid.push_back(setting.key());
    }
    info.tables = study.tables();
    if (saved_ && std::ranges::all_of(context_.sinks, &Sink::accepts_saved_study)) {
      if (const std::optional<SavedStudy> finished = saved_->finished(study)) {
        context_.log.status(study.name + ": finished earlier");
        products_.add_encoded(saved_->products_of(study));
        for (Sink* const sink : context_.sinks) sink->show_saved_study(info, *finished);
        return;
      }
    }
    for (Sink* const sink : context_.sinks) sink->begin_study(info);
    saved_ ? run_into_folder(study, info) : run_jobs(study, {.sinks = context_.sinks});
    for (Sink* const sink : context_.sinks) sink->end_study();
  }

  /// Saves the files before the front end's sinks are told that the study has ended, since those
  /// sinks may throw.
  void run_into_folder(const Study& study, const StudyInfo& info) {
    FolderSink files(saved_->folder(), study);
    TextSink text;
    std::vector<Sink*> sinks = {&files, &text};
    append_all(sinks, context_.sinks);

    saved_->begin(study);
    text.begin_study(info);
    run_jobs(study, {.sinks = sinks, .folder = &saved_->folder()});
    files.end_study();
    saved_->finish(study, text.text(), products_.encode(study.name));
  }

  void run_jobs(const Study& study, Results::Destination destination) {
    destination.is_terminal = context_.is_terminal;
    destination.may_use_colour = context_.may_use_colour;
    destination.products = &products_;
    destination.log = context_.log;
    Results results(study, std::move(destination));
    progress_.begin_study(study.name);
    const std::vector<std::string> names = job_names(study);
    for (std::size_t i = 0; i < names.size(); ++i) {
      Driver driver({.cancellation = context_.cancellation,
                     .observer = std::bind_front(&Progress::update, &progress_),
                     .checkpoint = checkpoint(),
                     .job = names[i],
                     .coordinator = context_.coordinator});
      const auto job = [&] { run_job(study, i, context_.threads, driver, results); };
      context_.coordinator == nullptr
          ? job()
          : context_.coordinator->lead(describe_job(study, i, environment_), job);
      context_.cancellation.throw_if_requested();
    }
    progress_.end_study();
  }

  void save_after_error() {
    try {
      if (saved_) saved_->checkpoint().save();
    } catch (const std::system_error& failure) {
      // The last save is still valid. Unless the run was cancelled, the error being handled
      // probably has the same cause, so this one is not shown.
      if (context_.cancellation.is_requested()) context_.log.warning(failure.what());
    }
  }

  const Plan& plan_;
  Environment& environment_;
  Products& products_;
  const Context& context_;
  Progress no_progress_;
  Progress& progress_;
  std::optional<SavedRun> saved_;
};

}  // namespace

std::string run(const Request& request, const Catalog& catalog, const Context& context) try {
  Environment environment = environment_for(request.options, context);
  const Plan plan = make_plan(request, catalog, environment);
  return Execution(plan, catalog, environment, request.options, context).run();
} catch (const std::exception&) {
  // The signal that cancelled the run may have caused the error, for example by ending a bot or a
  // read.
  context.cancellation.throw_if_requested();
  throw;
}

std::string dry_run(const Request& request, const Catalog& catalog, const Context& context) {
  const RunOptions& options = request.options;
  Environment environment = environment_for(options, context);
  const Plan plan = make_plan(request, catalog, environment);
  if (!options.out.empty())
    check_folder(FileList(options.out), plan, catalog, environment, options);
  return run_record(plan, true);
}

}  // namespace playout
