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
  /// Where it came from, or where it goes.
  int rank = 0;
  std::string bytes;
};

/// Joins rank 0 to each other rank. Messages arrive in the order sent. Any thread may call it.
class Link {
 public:
  virtual ~Link() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  /// How many ranks on this machine, this one included, may use the same cores as this one.
  virtual int ranks_on_same_cores() const = 0;

  /// Never waits.
  virtual void send(Message message) = 0;

  /// Empty after `patience`, or on `stop`. Throws RankError once a rank has long been silent.
  virtual std::optional<Message> receive(Seconds patience, const std::stop_token& stop) = 0;
};

}  // namespace playout
