#include "base/open_file.hpp"

#include <cerrno>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace playout {
namespace {

bool only_reads(int flags) { return (flags & O_ACCMODE) == O_RDONLY; }

}  // namespace

OpenFile::OpenFile(const std::string& path, int flags, std::string name)
    : name_(std::move(name)),
      descriptor_(
          open(path.c_str(), flags | O_CLOEXEC | (only_reads(flags) ? 0 : O_NOFOLLOW), 0666)) {
  check(descriptor_ >= 0, only_reads(flags) ? "read" : "write");
}

OpenFile::~OpenFile() { close(descriptor_); }

std::string OpenFile::read(std::uint64_t position, std::size_t size) const {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got = pread(descriptor_, &bytes[filled], size - filled, position + filled);
    check(got >= 0 || errno == EINTR, "read");
    if (got == 0) break;
    if (got > 0) filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

void OpenFile::map(const std::function<void(std::string_view)>& use) const {
  const off_t size = lseek(descriptor_, 0, SEEK_END);
  if (size == 0) return;
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  check(start != MAP_FAILED, "read");
  const auto unmap = [size](void* mapped) { munmap(mapped, size); };
  const std::unique_ptr<void, decltype(unmap)> unmapped_on_return(start, unmap);
  use(std::string_view(static_cast<const char*>(start), size));
}

void OpenFile::write(std::uint64_t position, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = pwrite(descriptor_, &bytes[done], bytes.size() - done, position + done);
    check(put >= 0 || errno == EINTR, "write");
    if (put > 0) done += put;
  }
}

/// Some file systems can't sync a folder, and fail with EINVAL.
void OpenFile::sync() const { check(fsync(descriptor_) == 0 || errno == EINVAL, "write"); }

void OpenFile::check(bool succeeded, const char* verb) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          std::string("can't ") + verb + " " + name_);
}

}  // namespace playout
