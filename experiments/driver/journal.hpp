#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "base/open_file.hpp"

namespace playout {

/// The newest checkpoint format that this program reads, and the one that it writes.
inline constexpr std::uint64_t kCheckpointFormat = 1;

/// A list of entries on disk that only grows, and survives a crash at any moment. The entries go at
/// the end of one file. A small head file, replaced atomically, gives the format and the length and
/// checksum of the part that counts. Any thread may call it. Failures throw std::system_error.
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

  Position append(std::string_view entry);

  /// Makes every entry so far durable. Appending need not wait for it.
  void commit();

 private:
  struct Head {
    std::uint64_t length = 0;
    std::uint64_t checksum = 0;

    friend bool operator==(const Head&, const Head&) = default;
  };

  static Head read_head(const std::string& path, const std::string& entries_path);
  static std::string head_text(const Head& head);
  Head head();

  std::string head_path_;
  std::mutex commit_mutex_;
  Head committed_;
  std::mutex append_mutex_;
  Head appended_;
  OpenFile entries_;
};

}  // namespace playout
