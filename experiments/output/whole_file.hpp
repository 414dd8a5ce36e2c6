#pragma once

#include <string>
#include <string_view>

namespace playout {

/// A file that appears under its name only once it is whole and on the disk. Until then it has the
/// name `partial_name(path)`, and goes away with this object. Failures throw std::system_error.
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
  void check(bool succeeded) const;

  std::string path_;
  std::string buffer_;
  int descriptor_;
};

void write_whole_file(const std::string& path, std::string_view bytes);

}  // namespace playout
