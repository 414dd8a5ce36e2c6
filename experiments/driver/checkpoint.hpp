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

/// What a run has done so far. For each piece of work it has, under the work's key, the finished
/// chunks from item 0 on (the prefix). It also has named notes about the run itself. `save` may be
/// called from any thread.
class Checkpoint {
 public:
  /// Throws the same errors as Journal's constructor.
  Checkpoint(std::string head_path, const std::string& entries_path);

  /// Whether it was last saved in an older format. It must then be converted before it is used.
  bool is_outdated() const { return journal_.format() < kCheckpointFormat; }

  /// Passes the chunks saved under `key` to `take`, in order. Stops at a chunk that goes past the
  /// first `items` items, or when `take` returns false.
  void recall(std::uint64_t key, std::uint64_t items,
              const std::function<bool(const Chunk&)>& take);

  /// Ignores a chunk that doesn't extend the prefix, so a shorter run leaves a longer one intact.
  void keep(std::uint64_t key, const Chunk& chunk);

  /// Returns "" if there is no note of that name.
  std::string note(const std::string& name);
  void set_note(const std::string& name, const std::string& text);

  /// Writes everything safely to disk. After a failure, `keep` throws the same error.
  void save();

 private:
  struct Prefix {
    std::uint64_t items = 0;
    std::vector<Journal::Position> chunks;
  };

  /// Encodes `newest_`, which must not be empty.
  std::string newest_entry() const;

  Journal journal_;
  std::mutex mutex_;
  std::map<std::uint64_t, Prefix> prefixes_;
  std::map<std::string, std::string> notes_;
  /// The latest chunk. The next chunks may still be merged into it, so it is saved as the journal's
  /// draft. The journal thus grows with the milestones and the records, and not with the number of
  /// saves.
  std::optional<Chunk> newest_;
  std::uint64_t newest_key_ = 0;
  std::exception_ptr failure_;
};

}  // namespace playout
