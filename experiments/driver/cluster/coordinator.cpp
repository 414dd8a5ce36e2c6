#include "experiments/driver/cluster/coordinator.hpp"

#include <thread>

#include "base/input_error.hpp"
#include "experiments/driver/cluster/launcher.hpp"
#include "experiments/driver/cluster/protocol.hpp"
#include "experiments/driver/ledger.hpp"
#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

/// Longer than a local chunk, since each costs two messages.
constexpr Seconds kRemoteChunkTime{0.05};
/// A thread holds a spare chunk, so that it has work while its result and the next order are in
/// transit.
constexpr int kChunksPerThread = 2;
/// How long to wait before trying again, when a rank wants a chunk and none is ready.
constexpr Seconds kRetry{0.005};
/// Once a job's backlog is larger than this, the rest of the job runs on rank 0 alone.
constexpr std::size_t kMostBacklogBytes = std::size_t{1} << 26;

/// An error in a chunk on another rank. Only its message can be sent here.
class ChunkError : public std::runtime_error {
 public:
  ChunkError(const std::string& cause, const Chunk& chunk)
      : std::runtime_error(cause), begin(chunk.begin), end(chunk.end) {}

  std::uint64_t begin;
  std::uint64_t end;
};

}  // namespace

Coordinator::Coordinator(Link& link, Cancellation cancellation)
    : link_(link),
      cancellation_(std::move(cancellation)),
      followers_(link.ranks(), {.pace = Pace(kRemoteChunkTime)}) {}

Coordinator::~Coordinator() { send_to_all(message_about(Topic::kQuit).bytes()); }

void Coordinator::greet(const std::string& command) {
  has_bound_rank_ = is_bound_by_launcher();
  for (int greeted = 1; greeted < link_.ranks();) {
    const std::optional<Message> message = link_.receive(Seconds(1), {});
    if (!message) continue;
    if (topic_of(message->bytes) != Topic::kHello) throw Interrupted();
    Decoder fields = fields_of(message->bytes);
    const std::string its_command = fields.text();
    followers_[message->rank].host = fields.text();
    has_bound_rank_ = fields.number() != 0 || has_bound_rank_;
    if (its_command != command) {
      throw InputError(name_of(message->rank) +
                       " has another command line or another version of playout than rank 0; "
                       "start every rank alike, or set PLAYOUT_MPI=0 for each to run by itself");
    }
    ++greeted;
  }
}

void Coordinator::lead(const std::string& description, const std::function<void()>& job) {
  job_is_shared_ = !description.empty();
  work_is_open_ = false;
  if (job_is_shared_) {
    backlog_ = {message_about(Topic::kJob).number(serial_ + 1).text(description).bytes()};
  }
  job();
  dismiss();
  // The job may have caught a rank's failure.
  if (failure_) std::rethrow_exception(failure_);
}

void Coordinator::begin_work() {
  if (failure_) std::rethrow_exception(failure_);
  // The last piece of work threw an exception, and the job caught it. The followers can't repeat
  // that exception, so they leave the job.
  if (work_is_open_) dismiss();
  work_is_open_ = true;
  backlog_due_ = backlog_.size();
  ++serial_;
}

void Coordinator::keep(const Chunk& chunk) {
  if (!job_is_shared_ || backlog_bytes_ > kMostBacklogBytes) return;
  if (newest_ && absorb(*newest_, chunk)) return;
  queue_newest();
  newest_ = chunk;
}

void Coordinator::share(Schedule& schedule, const std::function<void()>& work_here) {
  if (job_is_shared_) {
    for (std::size_t i = 0; i < backlog_due_; ++i) send_to_all(backlog_[i]);
    backlog_.erase(backlog_.begin(), backlog_.begin() + static_cast<std::ptrdiff_t>(backlog_due_));
    backlog_bytes_ = 0;
    for (const std::string& bytes : backlog_) backlog_bytes_ += bytes.size();
  }
  waiting_ranks_.clear();
  try {
    const std::jthread server =
        start_thread("the thread that serves the other ranks",
                     [&](const std::stop_token& stop) { serve(schedule, stop); });
    work_here();
  } catch (const ChunkError& error) {
    // Runs the chunk again here. If the chunk is the cause, this throws exactly the error that a
    // single process would.
    Chunk chunk{error.begin, error.end, schedule.work().empty};
    schedule.work().make_worker()(chunk);
    fail(error.what());
  }
}

void Coordinator::end_work() {
  work_is_open_ = false;
  if (!job_is_shared_) return;
  queue_newest();
  backlog_.push_back(message_about(Topic::kReturn).bytes());
  if (backlog_bytes_ > kMostBacklogBytes) dismiss();
}

void Coordinator::serve(Schedule& schedule, const std::stop_token& stop) {
  try {
    while (!stop.stop_requested()) {
      const Seconds timeout = waiting_ranks_.empty() ? Seconds(1) : kRetry;
      if (const auto message = link_.receive(timeout, stop)) handle(*message, schedule);
      assign_chunks(schedule);
    }
  } catch (...) {
    failure_ = std::current_exception();
    schedule.abandon(failure_);
  }
}

void Coordinator::handle(const Message& message, Schedule& schedule) {
  const Topic topic = topic_of(message.bytes);
  Decoder fields = fields_of(message.bytes);
  if (topic == Topic::kFailed) fail(name_of(message.rank) + ": " + fields.text());
  if (topic == Topic::kInterrupted) cancellation_.request();
  if (topic == Topic::kInterrupted || fields.number() != serial_) return;

  if (topic == Topic::kDone) {
    bytes_shared_ += message.bytes.size();
    accept_result(message.rank, fields, schedule);
    return;
  }
  if (fields.number() != shape_of(schedule.work()) || fields.number() != schedule.work().items) {
    fail(name_of(message.rank) + " is not doing the same work as rank 0");
  }
  Follower& follower = followers_[message.rank];
  follower.pace = Pace(kRemoteChunkTime);
  follower.chunks_wanted = kChunksPerThread * static_cast<int>(fields.number());
  schedule.add_slots(follower.chunks_wanted);
  waiting_ranks_.push_back(message.rank);
}

void Coordinator::accept_result(int rank, Decoder& fields, Schedule& schedule) {
  const std::chrono::nanoseconds took(fields.number());
  const std::string error = fields.text();
  Attempt done{.chunk = fields.chunk(), .took = took};
  if (!error.empty()) {
    done.error = std::make_exception_ptr(ChunkError(name_of(rank) + ": " + error, done.chunk));
  }
  Follower& follower = followers_[rank];
  follower.pace.learn(done);
  if (follower.chunks_wanted++ == 0) waiting_ranks_.push_back(rank);
  ++chunks_shared_;
  schedule.finish(std::move(done));
}

void Coordinator::assign_chunks(Schedule& schedule) {
  while (!waiting_ranks_.empty()) {
    const int rank = waiting_ranks_.front();
    const std::optional<Chunk> chunk = schedule.next_if_ready(followers_[rank].pace);
    if (!chunk) return;
    Encoder order = message_about(Topic::kChunk);
    bytes_shared_ += order.number(chunk->begin).number(chunk->end).bytes().size();
    link_.send({rank, order.bytes()});
    waiting_ranks_.pop_front();
    if (--followers_[rank].chunks_wanted > 0) waiting_ranks_.push_back(rank);
  }
}

void Coordinator::send_to_all(const std::string& bytes) {
  for (int rank = 1; rank < link_.ranks(); ++rank) link_.send({rank, bytes});
}

void Coordinator::queue_newest() {
  if (!newest_) return;
  backlog_.push_back(message_about(Topic::kPastChunk).chunk(*newest_).bytes());
  backlog_bytes_ += backlog_.back().size();
  newest_.reset();
}

void Coordinator::dismiss() {
  if (job_is_shared_) send_to_all(message_about(Topic::kDismissed).bytes());
  job_is_shared_ = false;
  backlog_.clear();
  backlog_bytes_ = 0;
  newest_.reset();
}

std::string Coordinator::name_of(int rank) const {
  return "rank " + std::to_string(rank) + " on " + followers_[rank].host;
}

void Coordinator::fail(const std::string& cause) {
  failure_ = std::make_exception_ptr(RankError(cause));
  std::rethrow_exception(failure_);
}

}  // namespace playout
