#include "experiments/driver/cluster/follower.hpp"

#include <array>
#include <cstdlib>
#include <deque>
#include <future>
#include <utility>

#include <unistd.h>

#include "base/cancellation.hpp"
#include "experiments/driver/cluster/launcher.hpp"
#include "experiments/driver/cluster/protocol.hpp"
#include "experiments/driver/ledger.hpp"
#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

/// Time for the running chunks to end, and for their workers to be destroyed.
constexpr Seconds kTimeToQuit{0.5};

/// Thrown to end a job early. It is not a std::exception, so that no job catches it.
struct Dismissed {};

std::string message_of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    if (*known.what() != '\0') return explanation_of(known);
    return "an error with no message";
  } catch (...) {
    return "an unknown error";
  }
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Queues the coordinator's orders for the job's threads, and sends their replies. An order is
/// dropped if a later order makes it useless, so that a slow rank catches up.
class Mailbox {
 public:
  Mailbox(Link& link, Cancellation cancellation)
      : link_(link), cancellation_(std::move(cancellation)) {}

  const Cancellation& cancellation() const { return cancellation_; }

  void put(std::string order) {
    const std::scoped_lock lock(mutex_);
    const Topic topic = topic_of(order);
    if (topic == Topic::kDismissed || topic == Topic::kQuit) orders_.clear();
    while (topic != Topic::kChunk && !orders_.empty() && is_chunk(orders_.back())) {
      orders_.pop_back();
    }
    is_closed_ = topic == Topic::kQuit;
    orders_.push_back(std::move(order));
    topic == Topic::kChunk ? filled_.notify_one() : filled_.notify_all();
  }

  /// Waits for the next order. An order to quit is never removed, so every later call returns it.
  std::string take() { return *take_next(false); }
  /// Waits for the next order, and takes it only if it is a chunk to do. Any other order stays in
  /// the queue.
  std::optional<std::string> take_chunk() { return take_next(true); }

  /// Sends nothing after an interrupt, which may have spoilt the result.
  void reply(const Encoder& message) {
    const std::scoped_lock lock(mutex_);
    if (!is_closed_ && !cancellation_.is_requested()) link_.send({0, message.bytes()});
  }

 private:
  static bool is_chunk(std::string_view order) { return topic_of(order) == Topic::kChunk; }

  std::optional<std::string> take_next(bool only_chunk) {
    std::unique_lock lock(mutex_);
    filled_.wait(lock, [&] { return !orders_.empty(); });
    if (only_chunk && !is_chunk(orders_.front())) return std::nullopt;
    if (is_closed_) return orders_.front();
    std::string order = std::move(orders_.front());
    orders_.pop_front();
    return order;
  }

  Link& link_;
  Cancellation cancellation_;
  std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<std::string> orders_;
  bool is_closed_ = false;
};

class FollowerDriver : public Driver {
 public:
  FollowerDriver(Mailbox& mailbox, std::uint64_t first_serial)
      : Driver({.cancellation = mailbox.cancellation()}),
        mailbox_(mailbox),
        next_serial_(first_serial) {}

  Milestones run(const Work& work) override {
    const std::uint64_t serial = next_serial_++;
    Encoder ready = message_about(Topic::kReady);
    mailbox_.reply(
        ready.number(serial).number(shape_of(work)).number(work.items).number(thread_count()));
    on_every_thread([&] { do_chunks(work, serial); });

    Ledger ledger(work);
    for (std::string order; topic_of(order = mailbox_.take()) != Topic::kReturn;) {
      if (topic_of(order) != Topic::kPastChunk) throw Dismissed();
      ledger.add(fields_of(order).chunk());
    }
    return std::move(ledger).milestones();
  }

 private:
  void do_chunks(const Work& work, std::uint64_t serial) {
    Worker worker;
    while (const std::optional<std::string> order = mailbox_.take_chunk()) {
      Decoder fields = fields_of(*order);
      const Attempt done = attempt(work, worker, {fields.number(), fields.number(), work.empty});
      Encoder result = message_about(Topic::kDone);
      result.number(serial);
      result.number(std::chrono::duration_cast<std::chrono::nanoseconds>(done.took).count());
      mailbox_.reply(result.text(done.error ? message_of(done.error) : "").chunk(done.chunk));
    }
  }

  Mailbox& mailbox_;
  std::uint64_t next_serial_;
};

void run_jobs(Mailbox& mailbox, const JobRunner& run_job) {
  for (std::string order; topic_of(order = mailbox.take()) != Topic::kQuit;) {
    if (topic_of(order) != Topic::kJob) continue;
    try {
      Decoder fields = fields_of(order);
      FollowerDriver driver(mailbox, fields.number());
      run_job(fields.text(), driver);
    } catch (const Dismissed&) {
      continue;
    } catch (...) {
      mailbox.reply(message_about(Topic::kFailed).text(message_of(std::current_exception())));
    }
  }
}

/// Returns when rank 0 sends kQuit.
void receive_orders(Link& link, Mailbox& mailbox) {
  for (bool has_reported = false;;) {
    if (mailbox.cancellation().is_requested() && !std::exchange(has_reported, true)) {
      link.send({0, message_about(Topic::kInterrupted).bytes()});
    }
    std::optional<Message> message = link.receive(5 * Cancellation::kPollInterval, {});
    if (!message) continue;
    if (topic_of(message->bytes) == Topic::kQuit) return;
    mailbox.put(std::move(message->bytes));
  }
}

}  // namespace

void follow(std::unique_ptr<Link> link, const std::string& command,
            const Cancellation& cancellation, const JobRunner& run_job,
            const std::function<void(int status)>& end_process) {
  Encoder hello = message_about(Topic::kHello);
  hello.text(command).text(host_name()).number(is_bound_by_launcher() ? 1 : 0);
  link->send({0, hello.bytes()});

  Mailbox mailbox(*link, cancellation);
  std::packaged_task<void()> task([&] { run_jobs(mailbox, run_job); });
  const std::future<void> jobs = task.get_future();
  const std::jthread thread = start_thread("the thread that runs this rank's jobs", std::ref(task));
  try {
    receive_orders(*link, mailbox);
  } catch (const RankError&) {
    // Rank 0 is gone, so nobody would receive any results.
    end_process(EXIT_FAILURE);
  }
  mailbox.put(message_about(Topic::kQuit).bytes());
  link.reset();
  if (jobs.wait_for(kTimeToQuit) != std::future_status::ready) end_process(EXIT_SUCCESS);
}

}  // namespace playout
