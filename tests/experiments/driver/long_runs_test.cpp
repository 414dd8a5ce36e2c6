// Checkpoints and ranks beneath the driver. The ranks here are threads; test_mpi.py runs real ones.
#include <atomic>
#include <deque>
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include <unistd.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/driver/checkpoint.hpp"
#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "experiments/driver/driver.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;
using Numbers = std::vector<std::uint64_t>;
/// Called for each item, before it is done.
using Hook = std::function<void(int round, std::uint64_t item)>;

constexpr int kRounds = 3;

std::uint64_t value_of(std::uint64_t item, std::uint64_t salt) {
  return ((item + salt) * 0x9E3779B97F4A7C15) >> 20;
}

/// A job that uses all of the driver. Each round sums its items' values and streams some of them,
/// and both decide the next round's values. It returns all that it streamed, and each round's sum.
Numbers rounds_job(Driver& driver, std::uint64_t items, const Hook& hook) {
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

Numbers rounds_by_hand(std::uint64_t items) {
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
  fs::path folder = fs::temp_directory_path() / ("playout-test-" + std::to_string(getpid()));
  std::string head = folder / "head";
  std::string journal = folder / "journal";

  Disk() { fs::create_directories(folder); }
  ~Disk() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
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

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void replace(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

TEST_CASE("the checksum is CRC-64/XZ") { CHECK(checksum("123456789") == 0x995DC9BBDF1939FA); }

TEST_CASE("a chunk of any numbers is read back as it was written, and never from a part") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    Numbers numbers(random() % 20);
    for (std::uint64_t& number : numbers) {
      const std::uint64_t size = random() % 3 == 0 ? 0 : random() >> (random() % 64);
      number = random() % 2 == 0 ? size : -size;
    }
    const Chunk chunk{random() >> 1, UINT64_MAX, {numbers, {1, 2}, 5}, numbers};
    const std::string bytes = Encoder().chunk(chunk).bytes();
    const Chunk read = Decoder(bytes).chunk();
    CHECK((read.begin == chunk.begin && read.end == chunk.end && read.tally == chunk.tally));
    CHECK(read.records == numbers);
    CHECK_THROWS(Decoder(std::string_view(bytes).substr(0, random() % bytes.size())).chunk());
  }
}

TEST_CASE("a job that is stopped again and again finds what an unbroken one does") {
  const Disk disk;
  std::mt19937_64 random(2);
  for (int sitting = 0; sitting < 12; ++sitting) {
    std::atomic<int> items_left = static_cast<int>(random() % 200);
    const Hook stop = [&](int, std::uint64_t) {
      if (--items_left < 0) throw std::range_error("stop");
    };
    with_threads(1 + sitting % 3,
                 [&] { disk.sitting([&](Driver& driver) { rounds_job(driver, 1000, stop); }); });
  }
  CHECK(disk.items_done_for(1000) < kRounds * 1000);
  CHECK(disk.items_done_for(1000) == 0);
}

TEST_CASE("longer work goes on from its checkpoint, but what depended on it is done again") {
  const Disk disk;
  CHECK(disk.items_done_for(330) == kRounds * 330);
  CHECK(disk.items_done_for(500) == 170 + (kRounds - 1) * 500);
  // Shorter work starts at the last milestone within it, 200, and loses nothing of the longer.
  CHECK(disk.items_done_for(210) == 10 + (kRounds - 1) * 210);
  CHECK(disk.items_done_for(500) == 0);
}

TEST_CASE("named work goes on from its checkpoint whatever came before, and still settles") {
  const Disk disk;
  const auto items_done = [&](std::uint64_t enough) {
    std::atomic<std::uint64_t> done = 0;
    Work work{.items = 1000, .make_worker = [&] { return [&](Chunk& c) { done += c.size(); }; }};
    work.is_settled = [&](const Milestone& milestone) { return milestone.items >= enough; };
    with_threads(1, [&] {
      disk.sitting([&](Driver& driver) {
        for (const char* const name : {"one", "two"}) {
          work.name = name;
          CHECK(driver.run(work).back().items == enough);
        }
      });
    });
    return done.load();
  };
  CHECK(items_done(100) == 2 * 100);
  CHECK(items_done(250) == 2 * 150);
  CHECK(items_done(160) == 0);
}

TEST_CASE("a checkpoint's size depends on neither its saves nor its sittings") {
  const auto files_after = [](std::uint64_t items_in_sitting, bool saves_each) {
    const Disk disk;
    for (std::uint64_t item = 0; item < 300;) {
      Checkpoint checkpoint(disk.head, disk.journal);
      std::uint64_t sum = 0;
      checkpoint.recall(7, UINT64_MAX, [&](const Chunk& chunk) {
        sum += chunk.tally.counts[0];
        return true;
      });
      REQUIRE(sum == item * (item - 1) / 2);
      for (const std::uint64_t end = item + items_in_sitting; item < end; ++item) {
        checkpoint.keep(7, {item, item + 1, {{item}}});
        if (saves_each) checkpoint.save();
      }
      checkpoint.save();
    }
    return std::pair(bytes_of(disk.head), bytes_of(disk.journal));
  };
  CHECK(files_after(15, true) == files_after(300, false));
}

TEST_CASE("every flipped bit and every cut in a checkpoint is noticed") {
  const Disk disk;
  disk.items_done_for(20);
  for (const std::string& path : {disk.head, disk.journal}) {
    const std::string whole = bytes_of(path);
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
      for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
        replace(path, damaged);
        CHECK_THROWS_AS(Checkpoint(disk.head, disk.journal), InputError);
      }
    }
    replace(path, whole);
  }
}

TEST_CASE("what a crash left after the last save does no harm") {
  const Disk disk;
  disk.items_done_for(100);
  replace(disk.journal, bytes_of(disk.journal) + std::string(5000, 'x'));
  CHECK(disk.items_done_for(120) == 20 + (kRounds - 1) * 120);
  CHECK(disk.items_done_for(120) == 0);
}

struct Inbox {
  std::mutex mutex;
  std::condition_variable_any filled;
  std::deque<Message> messages;
};

class ThreadLink : public Link {
 public:
  ThreadLink(std::vector<Inbox>& inboxes, int rank) : inboxes_(inboxes), rank_(rank) {}

  int rank() const override { return rank_; }
  int ranks() const override { return static_cast<int>(inboxes_.size()); }
  int ranks_on_same_cores() const override { return 1; }

  void send(Message message) override {
    Inbox& inbox = inboxes_[message.rank];
    const std::scoped_lock lock(inbox.mutex);
    inbox.messages.push_back({rank_, std::move(message.bytes)});
    inbox.filled.notify_one();
  }

  std::optional<Message> receive(Seconds patience, const std::stop_token& stop) override {
    Inbox& inbox = inboxes_[rank_];
    std::unique_lock lock(inbox.mutex);
    if (!inbox.filled.wait_for(lock, stop, patience, [&] { return !inbox.messages.empty(); })) {
      return std::nullopt;
    }
    Message message = std::move(inbox.messages.front());
    inbox.messages.pop_front();
    return message;
  }

 private:
  std::vector<Inbox>& inboxes_;
  int rank_;
};

/// Runs `job` on three ranks of one thread each, and throws what rank 0 does.
void on_three_ranks(const std::function<void(int rank, Driver&)>& job,
                    Checkpoint* checkpoint = nullptr) {
  std::vector<Inbox> inboxes(3);
  std::vector<std::jthread> followers;
  for (const int rank : {1, 2}) {
    followers.emplace_back([&, rank] {
      const auto run_job = [&](const std::string&, Driver& driver) {
        with_threads(1, [&] { job(rank, driver); });
      };
      follow(std::make_unique<ThreadLink>(inboxes, rank), "", {}, run_job, [](int) {});
    });
  }
  ThreadLink link(inboxes, 0);
  Coordinator coordinator(link, {});
  coordinator.greet("");
  Driver driver({.checkpoint = checkpoint, .coordinator = &coordinator});
  coordinator.lead("the job", [&] { with_threads(1, [&] { job(0, driver); }); });
}

/// Holds rank 0 up in each round until the other ranks have done a share of it.
class Shares {
 public:
  /// Fewer than the chunks by which the others may run ahead of a rank, and than the good items
  /// before any bad one below.
  static constexpr std::uint64_t kLeast = 15;

  void before_item(int rank, int round) {
    std::unique_lock lock(mutex_);
    if (rank == 0) {
      changed_.wait_for(lock, std::chrono::minutes(1), [&] { return elsewhere[round] >= kLeast; });
    }
    ++(rank == 0 ? here : elsewhere)[round];
    changed_.notify_all();
  }

  /// The items done on rank 0 and on the others, by round.
  std::array<std::uint64_t, kRounds> here{};
  std::array<std::uint64_t, kRounds> elsewhere{};

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
};

TEST_CASE("ranks follow a job from round to round, and go on while one is held up") {
  Shares shares;
  on_three_ranks([&](int rank, Driver& driver) {
    const Numbers seen = rounds_job(
        driver, 2000, [&](int round, std::uint64_t) { shares.before_item(rank, round); });
    if (rank == 0) CHECK(seen == rounds_by_hand(2000));
  });
  for (int round = 0; round < kRounds; ++round) {
    CHECK(shares.here[round] + shares.elsewhere[round] == 2000);
    CHECK(shares.elsewhere[round] >= Shares::kLeast);
  }
}

TEST_CASE("ranks join a job in the middle of its checkpoint") {
  const Disk disk;
  const Hook stop = [&](int round, std::uint64_t item) {
    if (round == 1 && item == 500) throw std::range_error("stop");
  };
  with_threads(1, [&] { disk.sitting([&](Driver& driver) { rounds_job(driver, 2000, stop); }); });

  Checkpoint checkpoint(disk.head, disk.journal);
  Shares shares;
  const auto job = [&](int rank, Driver& driver) {
    const Numbers seen = rounds_job(
        driver, 2000, [&](int round, std::uint64_t) { shares.before_item(rank, round); });
    if (rank == 0) CHECK(seen == rounds_by_hand(2000));
  };
  on_three_ranks(job, &checkpoint);
  CHECK(shares.here[0] + shares.elsewhere[0] == 0);
  CHECK(shares.here[1] + shares.elsewhere[1] == 1500);
  CHECK(shares.elsewhere[1] >= Shares::kLeast);
  CHECK(shares.elsewhere[2] >= Shares::kLeast);
}

TEST_CASE("a bad item gives the first error, of its own type, whichever rank met it") {
  const auto run = [] {
    Shares shares;
    on_three_ranks([&](int rank, Driver& driver) {
      rounds_job(driver, 2000, [&](int round, std::uint64_t item) {
        shares.before_item(rank, round);
        if (item >= 20) throw InputError("item " + std::to_string(item));
      });
    });
  };
  CHECK_THROWS_AS(run(), InputError);
  CHECK_THROWS_WITH(run(), "item 20");
}

TEST_CASE("a job may catch a bad item's error and go on") {
  Numbers seen_after_error;
  on_three_ranks([&](int rank, Driver& driver) {
    try {
      rounds_job(driver, 500, [](int, std::uint64_t item) {
        if (item == 400) throw InputError("bad");
      });
    } catch (const InputError&) {
      const Numbers seen = rounds_job(driver, 500, [](int, std::uint64_t) {});
      if (rank == 0) seen_after_error = seen;
    }
  });
  CHECK(seen_after_error == rounds_by_hand(500));
}

TEST_CASE("a fault of one rank ends the job, and names the rank") {
  const bool is_in_set_up = GENERATE(true, false);
  const auto job = [&](int rank, Driver& driver) {
    const Hook hook = [&](int, std::uint64_t) {
      if (rank == 2) throw std::runtime_error("out of order");
    };
    if (is_in_set_up) hook(0, 0);
    rounds_job(driver, UINT32_MAX, hook);
  };
  std::string message;
  try {
    on_three_ranks(job);
  } catch (const RankError& error) {
    message = error.what();
  }
  CHECK(message.starts_with("rank 2 on "));
  CHECK(message.ends_with(": out of order"));
}

}  // namespace
}  // namespace playout
