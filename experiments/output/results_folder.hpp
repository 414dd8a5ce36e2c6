#pragma once

#include <set>
#include <string>
#include <vector>

namespace playout {

/// The folder that a run writes to. A list inside it names every file that playout wrote there, so
/// that those can be replaced and no other file ever is. Names are relative to the folder.
class ResultsFolder {
 public:
  /// Creates the folder if need be, and makes sure that the `planned` files can be written. Throws
  /// InputError if not, or if it holds earlier results and `force` does not allow their removal.
  ResultsFolder(std::string path, const std::vector<std::string>& planned, bool force);

  /// Creates a folder under results/ that no run has used, named for `name` and the time.
  static std::string create_new(const std::string& name);

  const std::string& path() const { return path_; }

  /// Lists `name` as playout's, creates its folder, and returns the path to write it to.
  std::string claim(const std::string& name);

 private:
  void read_list();
  void check_free(const std::string& name) const;
  void remove_listed();
  void write_list() const;

  std::string path_;
  std::set<std::string> listed_;
};

}  // namespace playout
