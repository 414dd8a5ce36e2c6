// The ranks here are threads; test_mpi.py runs real ones.
#include <deque>
#include <thread>

#include "base/input_error.hpp"
#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cluster/follower.hpp"
#include "tests/experiments/driver/rounds_job.hpp"

namespace playout::long_runs {
namespace {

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
}  // namespace playout::long_runs
