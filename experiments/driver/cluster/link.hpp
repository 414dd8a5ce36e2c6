// Messages between the processes of an MPI job.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "experiments/driver/schedule.hpp"

namespace playout {

/// A rank has failed or vanished, and the job can't go on.
class RankError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Message {
  /// The sender of a received message, or the receiver of a message to send.
  int rank = 0;
  std::string bytes;
};

/// Connects rank 0 to each other rank. Messages arrive in the order sent. Any thread may call it.
class Link {
 public:
  virtual ~Link() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  /// How many ranks on this machine, this one included, may use the same cores as this one.
  virtual int ranks_on_same_cores() const = 0;

  /// Never waits.
  virtual void send(Message message) = 0;

  /// Returns nothing after `timeout`, or on `stop`. Throws RankError if a rank has been silent for
  /// too long.
  virtual std::optional<Message> receive(Seconds timeout, const std::stop_token& stop) = 0;
};

}  // namespace playout
