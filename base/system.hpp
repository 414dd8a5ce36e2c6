// Queries about the environment and files. They never throw: a failure counts as "missing".
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace playout {

/// Returns "" if the variable is not set.
inline std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Follows links. A path that can't be examined, such as one that is too long, counts as missing.
inline std::filesystem::file_status status_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return status(path, ignored);
}

inline bool is_present(const std::filesystem::path& path) { return exists(status_of(path)); }
inline bool is_folder(const std::filesystem::path& path) { return is_directory(status_of(path)); }
inline bool is_file(const std::filesystem::path& path) { return is_regular_file(status_of(path)); }

}  // namespace playout
