#pragma once

#include <cstdint>
#include <string>

#include "base/checksum.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/driver/ledger.hpp"

namespace playout {

/// The keys under which a checkpoint keeps one job's work. They are part of its format.
class WorkKeys {
 public:
  explicit WorkKeys(std::string job = "") : job_(std::move(job)) {}

  /// The key of the job's next piece of work. Unless the work has a name, the key depends on all
  /// the earlier work and on its results.
  std::uint64_t begin(const Work& work) {
    Encoder key;
    key.text(job_).number(shape_of(work)).text(work.name);
    if (work.name.empty()) key.number(history_);
    history_ = checksum(key.bytes(), history_);
    return checksum(key.bytes());
  }

  void end(const Milestone& total) {
    history_ = checksum(Encoder().chunk({0, total.items, total.tally}).bytes(), history_);
  }

  std::uint64_t of_item(const std::string& name) const {
    return checksum(Encoder().text(job_).text("item").text(name).bytes());
  }

 private:
  std::string job_;
  std::uint64_t history_ = 0;
};

}  // namespace playout
