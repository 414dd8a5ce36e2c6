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

/// A list of entries on disk that survives a crash at any moment. The entries go at the end of one
/// file. A small head file, replaced atomically, gives the format and the length and checksum of
/// the part that counts. The head also holds a draft: an entry that is still
/// changing, whose earlier versions thus take no room. Any thread may call it. Failures throw
/// std::system_error.
class Journal {
 public:
  using Position = std::uint64_t;

  /// Opens the journal, or starts one if there is no head. Throws InputError with the bare reason,
  /// and changes nothing, if it is damaged or of a newer format.
  Journal(std::string head_path, const std::string& entries_path);

  /// Makes it an empty journal in one step, whatever its files held.
  static void clear(const std::string& head_path, const std::string& entries_path);

  void for_each(const std::function<void(Position, std::string_view entry)>& visit);
  std::string read(Position position);

  /// That of the last commit. The next commit writes kCheckpointFormat.
  std::uint64_t format() const { return committed_.format; }

  Position append(std::string_view entry);

  /// "" if there is none. `for_each` leaves it out.
  std::string draft();
  void set_draft(std::string entry);
  /// Appends the draft's final version and drops the draft, so that no commit has both.
  Position finish_draft(std::string_view entry);

  /// Makes the draft and every entry so far durable. Appending need not wait for it.
  void commit();

 private:
  struct Head {
    std::uint64_t length = 0;
    /// Of the entries. The file has that of the entries and the draft.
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
