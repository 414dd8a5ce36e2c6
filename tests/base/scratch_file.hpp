// Files and pipes with given bytes, for the tests of what reads them.
#pragma once

#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include <unistd.h>

namespace playout {

/// A regular file that goes away with this object.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes) : file_(std::tmpfile()) {
    if (!file_ || pwrite(fileno(file_.get()), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
      throw std::runtime_error("can't write a scratch file");
    }
  }

  std::string path() const { return "/dev/fd/" + std::to_string(fileno(file_.get())); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_;
};

/// A pipe that holds a few `bytes`, and then ends.
class ScratchPipe {
 public:
  explicit ScratchPipe(std::string_view bytes) {
    if (pipe(ends_.data()) != 0 ||
        write(ends_[1], bytes.data(), bytes.size()) != std::ssize(bytes)) {
      throw std::runtime_error("can't write a scratch pipe");
    }
    close(ends_[1]);
  }
  ScratchPipe(const ScratchPipe&) = delete;
  ScratchPipe& operator=(const ScratchPipe&) = delete;
  ~ScratchPipe() { close(ends_[0]); }

  std::string path() const { return "/dev/fd/" + std::to_string(ends_[0]); }

 private:
  std::array<int, 2> ends_{};
};

}  // namespace playout
