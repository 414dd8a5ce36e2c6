// A job and a checkpoint folder for the tests of checkpoints and of ranks.
#pragma once

#include <atomic>
#include <filesystem>

#include <unistd.h>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/driver/driver.hpp"
#include "tests/catch.hpp"

namespace playout::long_runs {

using Numbers = std::vector<std::uint64_t>;
/// Called for each item, before it is done.
using Hook = std::function<void(int round, std::uint64_t item)>;

constexpr int kRounds = 3;

inline std::uint64_t value_of(std::uint64_t item, std::uint64_t salt) {
  return ((item + salt) * 0x9E3779B97F4A7C15) >> 20;
}

/// A job that uses all of the driver. Each round sums its items' values and streams some of them,
/// and both decide the next round's values. It returns all that it streamed, and each round's sum.
inline Numbers rounds_job(Driver& driver, std::uint64_t items, const Hook& hook) {
  Numbers seen;
  std::uint64_t salt = 1;
  for (int round = 0; round < kRounds; ++round) {
    const auto worker = [&](Chunk& chunk) {
      for (std::uint64_t item = chunk.begin; item < chunk.end; ++item) {
        hook(round, item);
        chunk.tally.counts[0] += value_of(item, salt);
        if (value_of(item, salt) % 7 == 0) chunk.records.push_back(item);
      }
    };
    const auto consume = [&](std::span<const std::uint64_t> records) {
      seen.insert(seen.end(), records.begin(), records.end());
      return true;
    };
    const Milestones milestones = driver.run({.items = items,
                                              .largest_chunk = 9,
                                              .empty = {{0}},
                                              .make_worker = [&] { return worker; },
                                              .consume = consume});
    seen.push_back(milestones.back().tally.counts[0]);
    salt = seen.back() + seen.size();
  }
  return seen;
}

inline Numbers rounds_by_hand(std::uint64_t items) {
  Numbers seen;
  std::uint64_t salt = 1;
  for (int round = 0; round < kRounds; ++round) {
    std::uint64_t sum = 0;
    for (std::uint64_t item = 0; item < items; ++item) {
      sum += value_of(item, salt);
      if (value_of(item, salt) % 7 == 0) seen.push_back(item);
    }
    seen.push_back(sum);
    salt = sum + seen.size();
  }
  return seen;
}

/// A checkpoint's files, which are opened anew for each sitting.
struct Disk {
  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("playout-test-" + std::to_string(getpid()));
  std::string head = folder / "head";
  std::string journal = folder / "journal";

  Disk() { std::filesystem::create_directories(folder); }
  ~Disk() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  void sitting(const std::function<void(Driver&)>& job) const {
    Checkpoint checkpoint(head, journal);
    Driver driver({.checkpoint = &checkpoint});
    try {
      job(driver);
    } catch (const std::range_error&) {  // NOLINT(bugprone-empty-catch): the sitting just ends
    }
    checkpoint.save();
  }

  /// Runs the job to its end, checks what it found, and returns how many items it had to do.
  std::uint64_t items_done_for(std::uint64_t items) const {
    std::atomic<std::uint64_t> done = 0;
    sitting([&](Driver& driver) {
      CHECK(rounds_job(driver, items, [&](int, std::uint64_t) { ++done; }) ==
            rounds_by_hand(items));
    });
    return done;
  }
};

}  // namespace playout::long_runs
