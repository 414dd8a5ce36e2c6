#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/bytes.hpp"
#include "experiments/driver/cluster/link.hpp"
#include "experiments/driver/schedule.hpp"

namespace playout {

/// Rank 0's side of an MPI job. It runs every job as a single process would, and the other ranks
/// take chunks as fast as each can do them. It never waits for a rank that holds no chunk.
class Coordinator {
 public:
  /// Requests `cancellation` when any rank is interrupted.
  Coordinator(Link& link, Cancellation cancellation);
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  /// Tells the other ranks to quit.
  ~Coordinator();

  /// Waits for every rank. Throws InputError unless all were given the same `command`.
  void greet(const std::string& command);

  /// Whether mpirun has confined some rank to a part of its machine.
  bool has_bound_rank() const { return has_bound_rank_; }
  /// The chunks that the other ranks have done, and the bytes of the messages about them.
  std::uint64_t chunks_shared() const { return chunks_shared_; }
  std::uint64_t bytes_shared() const { return bytes_shared_; }

  /// Calls `job`. The other ranks run the same job from `description`; if it is "", they take no
  /// part. Throws RankError if one of them fails.
  void lead(const std::string& description, const std::function<void()>& job);

  /// The driver calls these four in this order, for each piece of work. `keep` gets every chunk,
  /// and `share` serves the other ranks while `work_here` runs. Work that throws never reaches
  /// `end_work`.
  void begin_work();
  void keep(const Chunk& chunk);
  void share(Schedule& schedule, const std::function<void()>& work_here);
  void end_work();

 private:
  struct Follower {
    std::string host;
    Pace pace;
    int chunks_wanted = 0;
  };

  void serve(Schedule& schedule, const std::stop_token& stop);
  void handle(const Message& message, Schedule& schedule);
  void accept_result(int rank, Decoder& fields, Schedule& schedule);
  void assign_chunks(Schedule& schedule);
  void send_to_all(const std::string& bytes);
  void queue_newest();
  void dismiss();
  std::string name_of(int rank) const;
  [[noreturn]] void fail(const std::string& cause);

  Link& link_;
  Cancellation cancellation_;
  /// Indexed by rank, so element 0 is unused.
  std::vector<Follower> followers_;
  /// The ranks that want chunks, the longest waiting first.
  std::deque<int> waiting_ranks_;
  bool has_bound_rank_ = false;
  std::uint64_t chunks_shared_ = 0;
  std::uint64_t bytes_shared_ = 0;
  std::exception_ptr failure_;

  std::uint64_t serial_ = 0;
  bool job_is_shared_ = false;
  bool work_is_open_ = false;
  /// The messages that the followers need before they can join the job's next piece of work. Most
  /// jobs have only one piece, so the messages are not sent until another begins.
  std::vector<std::string> backlog_;
  std::size_t backlog_bytes_ = 0;
  /// How many messages at the front of the backlog are needed for the current work.
  std::size_t backlog_due_ = 0;
  std::optional<Chunk> newest_;
};

}  // namespace playout
