#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace playout {

/// A file descriptor that no child process inherits. Failures throw std::system_error.
class OpenFile {
 public:
  /// `flags` are those of open(2). A file is never written through a symbolic link.
  OpenFile(const std::string& path, int flags) : OpenFile(path, flags, path) {}
  /// Errors call the file by its `name`.
  OpenFile(const std::string& path, int flags, std::string name);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  int descriptor() const { return descriptor_; }

  /// Fewer bytes only where the file ends.
  std::string read(std::uint64_t position, std::size_t size) const;
  void write(std::uint64_t position, std::string_view bytes) const;
  /// Returns once all that was written is on the disk.
  void sync() const;

 private:
  void check(bool succeeded, const char* verb) const;

  std::string name_;
  int descriptor_;
};

/// Hands `use` all the bytes of anything that is read as an OpenFile is.
void for_each_block(const auto& file, const auto& use) {
  std::string block;
  for (std::uint64_t at = 0; !(block = file.read(at, 1 << 16)).empty(); at += block.size())
    use(block);
}

}  // namespace playout
