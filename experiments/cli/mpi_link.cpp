// The only file that knows MPI. A build without MPI leaves it out.
#include <algorithm>
#include <deque>
#include <latch>
#include <list>
#include <thread>
#include <utility>

#include <mpi.h>
#include <sched.h>

#include "experiments/cli/mpi_session.hpp"
#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

using Clock = std::chrono::steady_clock;

/// MPI's blocking calls spin on a core, so the link polls, and ever more seldom while idle.
constexpr Seconds kShortestPause{50e-6};
constexpr Seconds kLongestPause{8e-3};
/// Not every launcher ends a job that has lost a rank, so the ranks send empty messages as a pulse.
constexpr Seconds kBetweenPulses{5};
constexpr int kMostPulsesMissed = 12;

/// Every MPI call is made by one thread of its own, which no work can hold up.
class MpiLink : public Link {
 public:
  MpiLink() {
    thread_ = start_thread("the thread for MPI", std::bind_front(&MpiLink::run, this));
    started_.wait();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }
  int ranks_on_same_cores() const override { return ranks_on_same_cores_; }

  void send(Message message) override {
    const std::scoped_lock lock(mutex_);
    outbox_.push_back(std::move(message));
    posted_.notify_one();
  }

  std::optional<Message> receive(Seconds patience, const std::stop_token& stop) override {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, patience, [&] { return !inbox_.empty() || lost_rank_; });
    if (lost_rank_) {
      throw RankError("rank " + std::to_string(*lost_rank_) + " has not answered for a minute");
    }
    if (inbox_.empty()) return std::nullopt;
    Message message = std::move(inbox_.front());
    inbox_.pop_front();
    return message;
  }

 private:
  /// The last message on each connection, so that none is under way when MPI shuts down.
  enum Tag { kOrdinary, kFarewell };

  struct Sending {
    std::string bytes;
    MPI_Request request{};
  };

  void run(const std::stop_token& stop) {
    start();
    Seconds pause = kShortestPause;
    bool is_leaving = false;
    while (!lost_rank_ && !(is_leaving && pulses_missed_.empty() && sendings_.empty())) {
      const bool must_leave = !is_leaving && stop.stop_requested();
      const bool has_sent = send_outbox();
      if (must_leave) send_to_peers(kFarewell);
      is_leaving = is_leaving || must_leave;
      check_pulses(is_leaving);
      const bool is_busy = fill_inbox() || has_sent;
      sendings_.remove_if(is_sent);

      pause = is_busy ? kShortestPause : std::min(2 * pause, kLongestPause);
      std::unique_lock lock(mutex_);
      if (!is_busy) posted_.wait_for(lock, pause, [&] { return !outbox_.empty(); });
    }
    // MPI_Finalize would wait for a lost rank for ever.
    if (!lost_rank_) MPI_Finalize();
  }

  void start() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    count_neighbours();
    for (int peer = 0; peer < ranks_; ++peer) {
      if ((peer == 0) != (rank_ == 0)) peers_.push_back(peer);
    }
    for (const int peer : peers_) pulses_missed_[peer] = 0;
    started_.count_down();
  }

  void count_neighbours() {
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    int neighbours = 0;
    MPI_Comm_size(machine, &neighbours);
    cpu_set_t own{};
    sched_getaffinity(0, sizeof own, &own);
    std::vector<cpu_set_t> all(neighbours);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
    MPI_Comm_free(&machine);
    ranks_on_same_cores_ = static_cast<int>(
        std::ranges::count_if(all, [&](const cpu_set_t& set) { return CPU_EQUAL(&set, &own); }));
  }

  void begin_sending(Message message, Tag tag) {
    Sending& sending = sendings_.emplace_back(Sending{std::move(message.bytes)});
    MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, message.rank,
              tag, MPI_COMM_WORLD, &sending.request);
  }

  static bool is_sent(Sending& sending) {
    int is_done = 0;
    MPI_Test(&sending.request, &is_done, MPI_STATUS_IGNORE);
    return is_done != 0;
  }

  void send_to_peers(Tag tag) {
    for (const int peer : peers_) begin_sending({peer}, tag);
  }

  bool send_outbox() {
    std::unique_lock lock(mutex_);
    std::deque<Message> messages = std::exchange(outbox_, {});
    lock.unlock();
    for (Message& message : messages) begin_sending(std::move(message), kOrdinary);
    return !messages.empty();
  }

  /// A probe that finds nothing fetches what has come meanwhile, which the next one then finds.
  static bool probe(MPI_Status& status) {
    int is_found = 0;
    for (int tries = 0; tries < 2 && is_found == 0; ++tries) {
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &is_found, &status);
    }
    return is_found != 0;
  }

  bool fill_inbox() {
    MPI_Status status{};
    if (!probe(status)) return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.rank, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    pulses_missed_[message.rank] = 0;
    if (status.MPI_TAG == kFarewell) pulses_missed_.erase(message.rank);
    if (size == 0) return true;
    const std::scoped_lock lock(mutex_);
    inbox_.push_back(std::move(message));
    arrived_.notify_one();
    return true;
  }

  /// Silence is measured in our own pulses, not by the clock, so that suspending the whole job
  /// makes no rank look lost.
  void check_pulses(bool is_leaving) {
    if (Clock::now() - last_pulse_ < kBetweenPulses) return;
    last_pulse_ = Clock::now();
    if (!is_leaving) send_to_peers(kOrdinary);
    for (auto& [peer, missed] : pulses_missed_) {
      if (++missed <= kMostPulsesMissed) continue;
      const std::scoped_lock lock(mutex_);
      lost_rank_ = peer;
      arrived_.notify_all();
    }
  }

  int rank_ = 0;
  int ranks_ = 0;
  int ranks_on_same_cores_ = 1;
  std::latch started_{1};

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable_any arrived_;
  std::deque<Message> outbox_;
  std::deque<Message> inbox_;
  std::optional<int> lost_rank_;

  std::vector<int> peers_;
  /// For each peer that has not said farewell.
  std::map<int, int> pulses_missed_;
  Clock::time_point last_pulse_ = Clock::now();
  std::list<Sending> sendings_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Link> make_mpi_link() { return std::make_unique<MpiLink>(); }

}  // namespace playout
