#include "experiments/cli/launch.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/text.hpp"
#include "experiments/cli/fingerprint.hpp"
#include "experiments/config/version.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/output/console.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

int threads_for(const Settings& settings, int ranks_on_same_cores) {
  if (settings.has("threads")) return settings.integer("threads");
  return (usable_cores() + ranks_on_same_cores - 1) / ranks_on_same_cores;
}

/// All that another rank needs to run the job, or "" if it reads what only this process can.
std::string describe_job(const Study& study, const Settings& settings, Destination destination) {
  Encoder job;
  job.text(study.kind->name).text(study.name);
  job.number(destination.csv ? 1 : 0).number(destination.folder != nullptr ? 1 : 0);
  job.number(settings.all().size());
  for (const auto& [option, values, place] : settings.all()) {
    job.text(option->name).text(place).number(values.size());
    for (const std::string& value : values) job.text(value);
  }
  const std::vector<std::string> inputs = input_files(settings.all());
  job.number(inputs.size());
  for (const std::string& path : inputs) {
    if (!input_checksum(path)) return "";
    job.text(path).number(*input_checksum(path));
  }
  return job.bytes();
}

Settings read_settings(Decoder& job, const StudyKind& kind) {
  std::vector<Setting> settings(job.number());
  for (auto& [option, values, place] : settings) {
    option = &*std::ranges::find(kind.options, job.text(), &Option::name);
    place = job.text();
    values.resize(job.number());
    for (std::string& value : values) value = job.text();
  }
  return Settings(std::move(settings));
}

void check_inputs(Decoder& job) {
  for (std::uint64_t left = job.number(); left > 0; --left) {
    const std::string path = job.text();
    if (input_checksum(path) == job.number()) continue;
    throw InputError(path +
                     " is missing here, or not as rank 0 has it; every machine needs the "
                     "same input files at the same paths");
  }
}

void run_described_job(const std::string& description, Driver& driver, int ranks_on_same_cores) {
  Decoder job(description);
  const StudyKind& kind = *std::ranges::find(catalog(), job.text(), &StudyKind::name);
  const std::string name = job.text();
  const Destination destination{.csv = job.number() != 0,
                                .has_folder_elsewhere = job.number() != 0};
  const Study study{.name = name, .kind = &kind, .grid = {read_settings(job, kind)}};
  const Settings& settings = study.grid.front();
  check_inputs(job);

  Results results(name, tables_of(study), study.grid, destination);
  results.begin(settings);
  with_threads(threads_for(settings, ranks_on_same_cores),
               [&] { kind.prepare(settings).run(driver, results); });
}

bool is_flag(const std::string& word, std::string_view flag) {
  return lower_case(word.substr(0, word.find('='))) == flag;
}

}  // namespace

bool Launch::takes_the_lead() {
  link_ = Link::open();
  if (!link_) return true;
  Encoder command;
  command.text(version()).text(commit());
  for (const std::string& word : words_) command.text(word);

  if (link_->rank() != 0) {
    silence_console();
    const int sharers = link_->ranks_on_same_cores();
    catch_interrupts();
    const auto run_job = [&](const std::string& description, Driver& driver) {
      run_described_job(description, driver, sharers);
    };
    follow(std::move(link_), command.bytes(), run_job, [] { std::_Exit(EXIT_SUCCESS); });
    return false;
  }
  // Under mpirun standard output is always a terminal, wherever it leads in the end.
  setenv("NO_COLOR", "1", 1);
  coordinator_.emplace(*link_).greet(command.bytes());
  if (coordinator_->has_bound_rank()) {
    print_message(
        "playout: warning: mpirun has bound each rank to a few cores, and its threads can use no "
        "others; give mpirun --bind-to none");
  }
  return true;
}

void Launch::run_job(const Study& study, std::size_t index, Driver& driver, Results& results) {
  const Settings& settings = study.grid[index];
  const auto run = [&] {
    with_threads(threads_for(settings, link_ ? link_->ranks_on_same_cores() : 1),
                 [&] { study.jobs[index].run(driver, results); });
  };
  results.begin(settings);
  if (coordinator_) {
    coordinator_->lead(describe_job(study, settings, results.destination()), run);
  } else {
    run();
  }
}

std::string Launch::resume_command(const std::string& folder) const {
  // Whatever follows -- is no flag.
  const auto flags_end = std::ranges::find(words_, "--");
  std::vector<std::string> words = {program_invocation_name};
  std::copy_if(words_.begin(), flags_end, std::back_inserter(words), [](const std::string& word) {
    return !is_flag(word, "--force") && !is_flag(word, "--resume");
  });
  if (std::ranges::none_of(words, [](const std::string& word) { return is_flag(word, "--out"); })) {
    words.insert(words.end(), {"--out", folder});
  }
  words.emplace_back("--resume");
  words.insert(words.end(), flags_end, words_.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return (link_ ? "mpirun -n " + std::to_string(link_->ranks()) + " --bind-to none " : "") +
         join(words, " ");
}

}  // namespace playout
