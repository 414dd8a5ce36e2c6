#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "base/open_file.hpp"

namespace playout {

/// The newest checkpoint format that this program reads, and the one that it writes.
inline constexpr std::uint64_t kCheckpointFormat = 3;

/// A list of entries on disk that survives a crash at any moment. Entries are appended to one file.
/// A small head file, which is replaced atomically, gives the format, and the length and checksum
/// of the committed entries. The head also holds the draft: an entry that is still changing, kept
/// there so that its earlier versions take no room. Any thread may call it. Failures throw
/// std::system_error.
class Journal {
 public:
  using Position = std::uint64_t;

  /// Opens the journal, or starts one if there is no head. If the journal is damaged or of a newer
  /// format, it changes nothing and throws InputError. The message has no subject: "is damaged:
  /// ...".
  Journal(std::string head_path, const std::string& entries_path);

  /// Empties the journal in one atomic step, whatever its files held.
  static void clear(const std::string& head_path, const std::string& entries_path);

  void for_each(const std::function<void(Position, std::string_view entry)>& visit);
  std::string read(Position position);

  /// The format of the last commit. The next commit writes kCheckpointFormat.
  std::uint64_t format() const { return committed_.format; }

  Position append(std::string_view entry);

  /// Returns "" if there is no draft. `for_each` skips the draft.
  std::string draft();
  void set_draft(std::string entry);
  /// Appends the draft's final version and drops the draft, so that no commit has both.
  Position finish_draft(std::string_view entry);

  /// Writes the draft and all entries safely to disk. Other threads may append meanwhile.
  void commit();

 private:
  struct Head {
    std::uint64_t length = 0;
    /// Covers only the entries. The checksum in the head file covers the draft too.
    std::uint64_t checksum = 0;
    std::string draft;
    std::uint64_t format = kCheckpointFormat;

    friend bool operator==(const Head&, const Head&) = default;
  };

  static Head read_head(const std::string& path, const std::string& entries_path);
  static std::string head_text(const Head& head);
  Head head();
  std::uint64_t length();
  /// The caller holds `append_mutex_`.
  Position write_entry(std::string_view entry);

  std::string head_path_;
  std::mutex commit_mutex_;
  Head committed_;
  std::mutex append_mutex_;
  Head appended_;
  OpenFile entries_;
};

}  // namespace playout
