#include "experiments/output/whole_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace playout {

WholeFile::WholeFile(std::string path)
    : path_(std::move(path)),
      descriptor_(open(partial_name(path_).c_str(),
                       O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  check(descriptor_ >= 0);
}

WholeFile::~WholeFile() {
  if (descriptor_ < 0) return;
  close(descriptor_);
  unlink(partial_name(path_).c_str());
}

void WholeFile::write(std::string_view bytes) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  buffer_ += bytes;
  if (buffer_.size() >= kBufferBytes) flush();
}

void WholeFile::commit() {
  flush();
  check(fsync(descriptor_) == 0);
  check(std::rename(partial_name(path_).c_str(), path_.c_str()) == 0);
  close(descriptor_);
  descriptor_ = -1;
}

void WholeFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    check(written >= 0 || errno == EINTR);
    if (written > 0) rest.remove_prefix(written);
  }
  buffer_.clear();
}

void WholeFile::check(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "can't write " + path_);
}

void write_whole_file(const std::string& path, std::string_view bytes) {
  WholeFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace playout
