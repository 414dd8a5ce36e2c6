// The folder that a run writes to. A list inside it names every file that playout wrote there, and
// playout replaces only those files. Names are relative to the folder.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "experiments/run/folder_lock.hpp"

namespace playout {

inline constexpr const char* kRunRecordFile = "run.toml";
inline constexpr const char* kReportFile = "report.html";

/// A results folder's list of files, read without changing anything. The folder need not exist.
class FileList {
 public:
  explicit FileList(std::string folder);

  const std::string& path() const { return path_; }
  std::string path_of(const std::string& name) const;
  const std::set<std::string>& names() const { return names_; }

  /// The listed files that exist, and whose names start with `prefix`.
  std::vector<std::string> files_in(const std::string& prefix) const;

  /// Throws InputError unless playout may write a file of this name.
  void check_free(const std::string& name) const;

 private:
  friend class ResultsFolder;

  std::string path_;
  std::set<std::string> names_;
};

/// The folder, locked for writing. It is created if need be.
class ResultsFolder : FolderLock, public FileList {
 public:
  /// Throws InputError if it can't be written to.
  explicit ResultsFolder(const std::string& path);

  /// Creates a new folder under results/. Its name is `name` followed by the date and time.
  static std::string create_new(const std::string& name);

  /// Lists `name` as playout's, creates its folder, and returns the path to write it to. Several
  /// threads may call it at once.
  std::string claim(const std::string& name);

  /// Removes those of the files that are listed, and the folders that this leaves empty.
  void remove(const std::vector<std::string>& names);

  /// Removes report.html and the figures, for when the tables are about to change.
  void remove_report();

 private:
  void write_list();
  void add_to_list(const std::string& name);

  std::mutex claim_mutex_;
  /// The size of the list's file. It is 0 unless this object knows that the file is complete.
  std::uint64_t list_bytes_ = 0;
};

/// Whether playout wrote the file at `path` or, if `path` is a folder, everything in it. An empty
/// folder counts if it is `out`, the folder that a run is about to write to.
bool is_playout_output(const std::string& path, const std::string& out);

}  // namespace playout
