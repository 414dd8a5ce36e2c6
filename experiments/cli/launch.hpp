// How the program was started: alone, or as one of the ranks of an MPI job.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/studies/plan.hpp"

namespace playout {

class Launch {
 public:
  explicit Launch(std::vector<std::string> words) : words_(std::move(words)) {}

  /// Meets the other ranks, if there are any. On rank 0, and alone, it returns true. Any other rank
  /// does here all that rank 0 asks of it, in silence, and returns false.
  bool takes_the_lead();

  /// Null when alone.
  Coordinator* coordinator() { return coordinator_ ? &*coordinator_ : nullptr; }

  /// Runs one of the study's jobs, with the threads that it asks for and with the other ranks.
  void run_job(const Study& study, std::size_t index, Driver& driver, Results& results);

  /// The command that goes on with this run, ready to paste into a shell.
  std::string resume_command(const std::string& folder) const;

 private:
  std::vector<std::string> words_;
  std::unique_ptr<Link> link_;
  std::optional<Coordinator> coordinator_;
};

}  // namespace playout
