// Which of the files in a folder are somebody's entries.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace playout {

/// What lies in and below one folder.
struct FolderFinds {
  struct Script {
    std::filesystem::path file;
    std::string label;
  };
  struct Leftover {
    std::filesystem::path path;
    std::string reason;
    /// Whether it is plainly part of an entry, if one lies beside or above it.
    bool may_be_part = true;
  };

  std::vector<Script> scripts;
  std::vector<Leftover> leftovers;
};

/// It reads files, and runs none. `root` is one entrant's if `is_one_entry`, and else may hold
/// many.
FolderFinds find_entries(const std::filesystem::path& root, bool is_one_entry,
                         const std::function<bool(const std::filesystem::path&)>& is_ignored = {});

/// From the root's own name on.
inline std::string shown_from(const std::filesystem::path& root,
                              const std::filesystem::path& path) {
  return path.lexically_relative(root.parent_path());
}

}  // namespace playout
