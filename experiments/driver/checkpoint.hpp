#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/journal.hpp"
#include "experiments/driver/work.hpp"

namespace playout {

/// What a run has done so far: the finished prefix of each piece of work, as chunks under the
/// work's key, and named notes about the run itself. `save` may be called from any thread.
class Checkpoint {
 public:
  /// Throws as Journal does.
  Checkpoint(std::string head_path, const std::string& entries_path);

  /// Whether it was last saved in an older format. It must then be converted before it is used.
  bool is_outdated() const { return journal_.format() < kCheckpointFormat; }

  /// Hands `take` the chunks kept under `key`, in order, as far as they lie within the first
  /// `items` items and `take` asks for more.
  void recall(std::uint64_t key, std::uint64_t items,
              const std::function<bool(const Chunk&)>& take);

  /// Ignores a chunk that doesn't extend the prefix, so a shorter run leaves a longer one intact.
  void keep(std::uint64_t key, const Chunk& chunk);

  /// "" if there is none.
  std::string note(const std::string& name);
  void set_note(const std::string& name, const std::string& text);

  /// Makes all of it durable. After a failure, `keep` throws the same error.
  void save();

 private:
  struct Prefix {
    std::uint64_t items = 0;
    std::vector<Journal::Position> chunks;
  };

  /// Only while there is a newest chunk.
  std::string newest_entry() const;

  Journal journal_;
  std::mutex mutex_;
  std::map<std::uint64_t, Prefix> prefixes_;
  std::map<std::string, std::string> notes_;
  /// It may still absorb the chunks that follow, so it is saved as the journal's draft. The journal
  /// thus grows with the milestones and the records, and not with the number of saves.
  std::optional<Chunk> newest_;
  std::uint64_t newest_key_ = 0;
  std::exception_ptr failure_;
};

}  // namespace playout
