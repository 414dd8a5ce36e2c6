#include "base/whole_file.hpp"

#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace playout {

WholeFile::WholeFile(std::string path)
    : path_(std::move(path)), partial_(partial_name(path_), O_WRONLY | O_CREAT | O_TRUNC, path_) {}

WholeFile::~WholeFile() {
  if (!is_committed_) unlink(partial_name(path_).c_str());
}

void WholeFile::write(std::string_view bytes) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  buffer_ += bytes;
  if (buffer_.size() >= kBufferBytes) flush();
}

void WholeFile::commit() {
  flush();
  partial_.sync();
  std::error_code error;
  std::filesystem::rename(partial_name(path_), path_, error);
  if (error) throw std::system_error(error, "can't write " + path_);
  is_committed_ = true;
  sync_name(path_);
}

void WholeFile::flush() {
  partial_.write(written_, buffer_);
  written_ += buffer_.size();
  buffer_.clear();
}

void write_whole_file(const std::string& path, std::string_view bytes) {
  WholeFile file(path);
  file.write(bytes);
  file.commit();
}

void sync_name(const std::string& path) {
  const std::string folder = std::filesystem::absolute(path).parent_path();
  if (access(folder.c_str(), R_OK) == 0) OpenFile(folder, O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace playout
