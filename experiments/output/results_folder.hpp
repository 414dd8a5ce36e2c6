#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "experiments/output/folder_lock.hpp"

namespace playout {

/// The folder that a run writes to. A list inside it names every file that playout wrote there, so
/// that those can be replaced and no other file ever is. Names are relative to the folder.
class ResultsFolder {
 public:
  /// What to do about results that are already there.
  enum class Earlier { kRefuse, kRemove, kKeep };

  /// Creates the folder if need be, locks it, and makes sure that the `planned` files can be
  /// written. Throws InputError if not.
  ResultsFolder(std::string path, const std::vector<std::string>& planned, Earlier earlier);

  /// Whether playout has written results to the folder at `path`.
  static bool holds_results(const std::string& path);

  /// Creates a folder under results/ that no run has used, named for `name` and the time.
  static std::string create_new(const std::string& name);

  const std::string& path() const { return path_; }

  /// Lists `name` as playout's, creates its folder, and returns the path to write it to. Several
  /// threads may call it at once.
  std::string claim(const std::string& name);

  /// Throws InputError if `claim` would.
  void check_free(const std::string& name) const;

  /// Removes a listed file, and the folders that this leaves empty.
  void remove(const std::string& name);

  /// The listed files that exist, and whose names start with `prefix`.
  std::vector<std::string> files_in(const std::string& prefix) const;

 private:
  void read_list();
  void remove_listed();
  void write_list() const;

  std::string path_;
  std::optional<FolderLock> lock_;
  std::mutex claim_mutex_;
  std::set<std::string> listed_;
};

}  // namespace playout
