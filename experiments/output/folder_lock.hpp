#pragma once

#include <optional>
#include <string>

#include "base/open_file.hpp"

namespace playout {

/// Keeps other processes' runs out of a folder. The operating system holds the lock, so it ends
/// with its process, however that ends; the file that a killed run leaves behind means nothing.
class FolderLock {
 public:
  /// Throws InputError if another run holds it, and std::system_error if it can't be made.
  explicit FolderLock(const std::string& folder);
  ~FolderLock();

 private:
  bool is_still_named() const;

  std::string path_;
  std::optional<OpenFile> file_;
};

}  // namespace playout
