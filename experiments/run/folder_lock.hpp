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

/// Keeps other runs out of a folder, those of this process too. The operating system holds the
/// lock, so it ends with its process, however that ends; the file that a killed run leaves behind
/// means nothing.
class FolderLock {
 public:
  static constexpr const char* kFileName = ".playout-lock";

  /// Throws InputError if another run holds it, and std::system_error if it can't be made.
  explicit FolderLock(const std::string& folder) : path_(folder + "/" + kFileName) {
    do {
      const int file = file_.emplace(path_, O_RDWR | O_CREAT).descriptor();
      // A record lock reaches across NFS, and this kind belongs to the open file, not to the
      // process. A file system that has no locks fails in another way, and is used without one.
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
