#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/open_file.hpp"

namespace playout {

/// A file that appears under its name only once it is whole and on the disk. Until then it has the
/// name `partial_name(path)`, and the destructor deletes it. Failures throw std::system_error.
class WholeFile {
 public:
  explicit WholeFile(std::string path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void write(std::string_view bytes);
  void commit();

  static std::string partial_name(const std::string& path) { return path + ".partial"; }

 private:
  void flush();

  std::string path_;
  OpenFile partial_;
  std::uint64_t written_ = 0;
  std::string buffer_;
  bool is_committed_ = false;
};

void write_whole_file(const std::string& path, std::string_view bytes);

/// Syncs the folder that holds `path`, so that a new file or folder survives a power cut.
void sync_name(const std::string& path);

}  // namespace playout
