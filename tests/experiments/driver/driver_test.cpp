#include "experiments/driver/driver.hpp"

#include <algorithm>
#include <condition_variable>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "tests/catch.hpp"

namespace playout {
namespace {

std::uint64_t scrambled(std::uint64_t item) { return item * 7919 % 100'003; }

/// Sums the items' numbers, keeps the least of their scrambles, and records every thousandth.
Work sample_work(std::uint64_t items) {
  const auto worker = [](Chunk& chunk) {
    for (std::uint64_t item = chunk.begin; item < chunk.end; ++item) {
      chunk.tally.counts[0] += item;
      chunk.tally.offer(scrambled(item));
      if (item % 1000 == 0) chunk.records.push_back(item / 1000);
    }
  };
  return {.items = items,
          .grain = 7,
          .largest_chunk = 100,
          .empty = {.counts = {0}, .least_kept = 5},
          .make_worker = [worker] { return worker; }};
}

Milestones run_on(int threads, const Work& work) {
  Milestones milestones;
  with_threads(threads, [&] { milestones = Driver().run(work); });
  return milestones;
}

}  // namespace

TEST_CASE("every thread that was asked for takes part, also after it has had nothing to do") {
  constexpr int kThreads = 9;
  with_threads(kThreads, [&] {
    for (int round = 0; round < 20; ++round) {
      std::mutex mutex;
      std::condition_variable arrived;
      int present = 0;
      int met = 0;
      on_every_thread([&] {
        std::unique_lock lock(mutex);
        ++present;
        arrived.notify_all();
        if (arrived.wait_for(lock, std::chrono::minutes(1), [&] { return present == kThreads; })) {
          ++met;
        }
      });
      REQUIRE(met == kThreads);
      std::this_thread::sleep_for(std::chrono::milliseconds(round));
    }
  });
}

TEST_CASE("on any number of threads, each item counts once and records come in order") {
  Work work = sample_work(54'321);
  std::vector<std::uint64_t> records;
  work.consume = [&](std::span<const std::uint64_t> more) {
    records.insert(records.end(), more.begin(), more.end());
    return true;
  };
  const Milestones milestones = run_on(GENERATE(1, 2, 7), work);

  CHECK(milestones.front().items == 10);
  CHECK(milestones.back().items == work.items);
  for (const auto& [items, tally] : milestones) {
    std::vector<std::uint64_t> keys(items);
    for (std::uint64_t item = 0; item < items; ++item) keys[item] = scrambled(item);
    std::ranges::partial_sort(keys, keys.begin() + 5);
    keys.resize(5);
    CHECK(tally.counts[0] == items * (items - 1) / 2);
    CHECK(tally.least == keys);
  }
  std::vector<std::uint64_t> expected(55);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(records == expected);
}

TEST_CASE("work ends at the first milestone where it is settled") {
  Work work = sample_work(1'000'000'000'000);
  work.is_settled = [](const Milestone& milestone) { return milestone.items > 4500; };
  const Milestone last = run_on(GENERATE(1, 7), work).back();
  CHECK(last.items == 5000);
  CHECK(last.tally.counts[0] == 5000 * 4999 / 2);
}

TEST_CASE("of several errors, the one from the earliest item is reported") {
  Work work = sample_work(100'000);
  work.make_worker = [] {
    return [](const Chunk& chunk) {
      if (chunk.end > 777) throw std::runtime_error(chunk.begin <= 777 ? "first" : "later");
    };
  };
  CHECK_THROWS_WITH(run_on(GENERATE(1, 7), work), "first");
}

TEST_CASE("work with no items has an empty tally") {
  const Milestones milestones = run_on(2, sample_work(0));
  REQUIRE(milestones.size() == 1);
  CHECK(milestones[0].tally.counts[0] == 0);
}

}  // namespace playout
