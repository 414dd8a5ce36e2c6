#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace playout {

/// A file descriptor that no child process inherits. Failures throw std::system_error.
class OpenFile {
 public:
  /// `flags` are those of open(2). A file is never written through a symbolic link.
  OpenFile(const std::string& path, int flags) : OpenFile(path, flags, path) {}
  /// Error messages use `name` in place of the path.
  OpenFile(const std::string& path, int flags, std::string name);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  int descriptor() const { return descriptor_; }

  /// Returns fewer bytes only at the end of the file.
  std::string read(std::uint64_t position, std::size_t size) const;
  /// Calls `use` with the whole file, which is mapped into memory and not copied. An empty file
  /// gives no call.
  void map(const std::function<void(std::string_view)>& use) const;
  void write(std::uint64_t position, std::string_view bytes) const;
  /// Returns once everything that was written is on the disk.
  void sync() const;

 private:
  void check(bool succeeded, const char* verb) const;

  std::string name_;
  int descriptor_;
};

/// Calls `use` with each block of `file`, which has a read() like that of OpenFile.
void for_each_block(const auto& file, const auto& use) {
  std::string block;
  for (std::uint64_t at = 0; !(block = file.read(at, 1 << 16)).empty(); at += block.size())
    use(block);
}

}  // namespace playout
