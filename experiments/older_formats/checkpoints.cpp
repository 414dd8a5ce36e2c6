#include "experiments/older_formats/checkpoints.hpp"

#include "experiments/older_formats/tallies.hpp"
#include "experiments/run/fingerprint.hpp"
#include "experiments/sevens/strategies/sources.hpp"

namespace playout {
namespace {

/// The checksum of the weights that `learned` had in formats 1 and 2.
constexpr std::uint64_t kFirstWeights = 0xEBCAA21665D4D298;

FingerprintChange compare_older(const std::string& saved, Checkpoint& checkpoint,
                                const Plan& plan) {
  // The older formats did not record the checksum of those weights, so it is added here.
  Facts facts = decode_fingerprint(saved);
  const std::string weights = input_key(learned_weights().name);
  if (decode_fingerprint(fingerprint(plan)).contains(weights))
    facts.try_emplace(weights, std::to_string(kFirstWeights));

  FingerprintChange change = change_since(facts, plan);
  // A run that began in format 1 lacks this note, and has one tally for all of a contest's entries.
  if (change.mismatch.empty() && checkpoint.note("named items").empty())
    change.mismatch = change.item_change;
  return change;
}

void convert_older(Checkpoint& checkpoint, const Plan& plan, Environment& environment) {
  for (const Study& study : plan) {
    const std::vector<std::string> jobs = job_names(study);
    for (std::size_t i = 0; i < jobs.size(); ++i)
      convert_tallies(study.kind->name, jobs[i], study.grid[i], environment, checkpoint);
  }
}

}  // namespace

CheckpointConverter older_checkpoints() { return {compare_older, convert_older}; }

}  // namespace playout
