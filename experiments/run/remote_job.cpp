#include "experiments/run/remote_job.hpp"

#include "experiments/driver/bytes.hpp"
#include "experiments/run/fingerprint.hpp"

namespace playout {
namespace {

/// Makes a plan from the options that rank 0 sent, and checks that its fingerprint matches rank
/// 0's.
Plan plan_again(Decoder job, const Catalog& catalog, Environment& environment) try {
  environment.products().add_encoded(job.text());
  std::vector<Entry> entries = {{"kind", {job.text()}}, {"name", {job.text()}}};
  for (std::uint64_t options = job.number(); options > 0; --options) {
    Entry& entry = entries.emplace_back(Entry{.key = job.text(), .bracketed = true});
    entry.origin = static_cast<Origin>(job.number());
    for (std::uint64_t left = job.number(); left > 0; --left) entry.values.push_back(job.text());
  }
  Plan plan = make_plan({.studies = {{.entries = entries}}}, catalog, environment);
  std::string mismatch = change_since(decode_fingerprint(job.text()), plan).mismatch;
  if (mismatch.empty()) mismatch = disagreement(*environment.observations(), job.text());
  if (!mismatch.empty()) throw InputError("compared with rank 0, " + mismatch);
  return plan;
} catch (const InputError& error) {
  throw InputError(
      std::string(error.what()) +
      "; every machine needs the same input files at the same paths, and the same CXXFLAGS");
}

}  // namespace

std::string describe_job(const Study& study, std::size_t index, Environment& environment) {
  const Study point{study.name, study.kind, study.grid[index].all()};
  if (point.reads_a_stream()) return "";
  std::vector<Setting> given = point.settings;
  std::erase_if(given, [](const Setting& setting) { return setting.option->has(kIsNamed); });
  Encoder job;
  job.text(environment.products().encode_for(study.grid[index]))
      .text(study.kind->name)
      .text(study.name)
      .number(given.size());
  for (const Setting& setting : given) {
    job.text(setting.key()).number(static_cast<std::uint64_t>(setting.origin));
    job.number(setting.values.size());
    for (const Value& value : setting.values) job.text(value.text);
  }
  return job.text(fingerprint({point}))
      .text(encode_observations(*environment.observations()))
      .bytes();
}

void run_described_job(const std::string& description, const Catalog& catalog, int threads,
                       Driver& driver) {
  // Rank 0 has already checked that a study which needs a folder has one.
  Environment environment(
      {.cancellation = driver.cancellation(), .has_folder = true, .needs_checksums = true});
  const Plan plan = plan_again(Decoder(description), catalog, environment);
  Results results(plan.front(), {});
  run_job(plan.front(), 0, threads, driver, results);
}

}  // namespace playout
