#pragma once

#include <cerrno>
#include <optional>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "base/open_file.hpp"
#include "base/text.hpp"

namespace playout {

/// Keeps other runs out of a folder, even runs in this process. The operating system holds the lock
/// and releases it when the process ends, so a lock file left by a killed run is harmless.
class FolderLock {
 public:
  static constexpr const char* kFileName = ".playout-lock";

  /// Throws InputError if another run holds it, and std::system_error if it can't be made.
  explicit FolderLock(const std::string& folder) : path_(folder + "/" + kFileName) {
    do {
      const int file = file_.emplace(path_, O_RDWR | O_CREAT).descriptor();
      // Record locks work over NFS. An OFD lock belongs to the open file, and not to the process.
      // On a file system that has no locks, fcntl gives another error, and the folder is used
      // without a lock.
      struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
      if (fcntl(file, F_OFD_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES)) continue;
      throw InputError(
          quote(folder) +
          " is in use by another run; wait for it to end, or choose another folder with --out");
    } while (!is_still_named());
  }
  ~FolderLock() { unlink(path_.c_str()); }

 private:
  /// A run that was just ending may have removed the file between our opening and locking it.
  bool is_still_named() const {
    struct stat held{};
    struct stat named{};
    return fstat(file_->descriptor(), &held) == 0 && stat(path_.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
  }

  std::string path_;
  std::optional<OpenFile> file_;
};

}  // namespace playout
