// Which of the files in a folder are somebody's entries.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/parse_context.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

inline constexpr const char* kEntryFunction = "human_turn";
inline constexpr const char* kEntryFile = "human_turn.py";

/// Whether a file with these definitions offers a `human_turn`.
bool defines_entry(const Definitions& definitions);

/// What lies in and below one folder.
struct FolderFinds {
  struct Script {
    std::filesystem::path file;
    std::string label;
    bool defines_entry = false;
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

/// Searches a folder that may hold many entries. It reads files, and runs none.
FolderFinds find_entries(const std::filesystem::path& root, const ParseContext& context,
                         const std::function<bool(const std::filesystem::path&)>& is_ignored);

/// The files of the entries that a contest would find in one entrant's folder.
std::vector<std::string> entry_files_in(const std::filesystem::path& folder,
                                        const ParseContext& context);

/// The path as it is shown, starting with the root's own name.
inline std::string shown_from(const std::filesystem::path& root,
                              const std::filesystem::path& path) {
  return path.lexically_relative(root.parent_path());
}

}  // namespace playout
