// What rank 0, the coordinator, and the other ranks, its followers, say to each other.
//
// A follower starts a job only once rank 0 has work of that job to share. Each piece of work (a
// call of Driver::run) has a serial number, so that late messages about earlier work can be
// dropped.
#pragma once

#include <cstdint>

#include "experiments/driver/bytes.hpp"

namespace playout {

/// The first number of a message. The other fields follow in the order given.
enum class Topic : std::uint64_t {
  // From a follower.
  kHello,        ///< Its command, its host, and whether it is bound to some of the cores.
  kReady,        ///< Serial, shape, items, threads: it has reached this work.
  kDone,         ///< Serial, nanoseconds taken, an error message or "", and the chunk.
  kFailed,       ///< An error outside any chunk.
  kInterrupted,  ///< It got a signal.
  // From the coordinator.
  kJob,        ///< The serial of the job's first work, and a description of the job.
  kChunk,      ///< Begin, end: a chunk to do.
  kPastChunk,  ///< A result of earlier work, which the job's code needs to reach its next work.
  kReturn,     ///< The earlier work has no more results, so Driver::run may return.
  kDismissed,  ///< The follower must leave the current job.
  kQuit,
};

inline Encoder message_about(Topic topic) {
  return Encoder().number(static_cast<std::uint64_t>(topic));
}

inline Topic topic_of(std::string_view message) {
  return static_cast<Topic>(Decoder(message).number());
}

/// Reads the fields that follow the topic.
inline Decoder fields_of(std::string_view message) {
  Decoder fields(message);
  fields.number();
  return fields;
}

}  // namespace playout
