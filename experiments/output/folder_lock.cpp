#include "experiments/output/folder_lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {

FolderLock::FolderLock(const std::string& folder) : path_(folder + "/.playout-lock") {
  do {
    file_.emplace(path_, O_RDWR | O_CREAT);
    // A record lock reaches across NFS, and a forked child doesn't keep it alive. A file system
    // that has no locks fails in another way, and is used without one.
    struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(file_->descriptor(), F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES)) {
      throw InputError(quote(folder) +
                       " is in use by another run; wait for it to end, or choose another folder "
                       "with --out");
    }
  } while (!is_still_named());
}

FolderLock::~FolderLock() { unlink(path_.c_str()); }

/// A run that was just ending may have removed the file between our opening and locking it.
bool FolderLock::is_still_named() const {
  struct stat held{};
  struct stat named{};
  return fstat(file_->descriptor(), &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

}  // namespace playout
