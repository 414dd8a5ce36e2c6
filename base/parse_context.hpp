#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace playout {

/// Bytes that results depend on: a file, or data that is built into the program. A run is resumed,
/// or joined by another rank, only while they are the same.
struct Content {
  /// A file's absolute path, `-` for standard input, or words that name the data.
  std::string name;
  /// Empty for input that can be read only once, and in a run that needs no checksums.
  std::optional<std::uint64_t> checksum;
  /// Set for a file that is included only because it is beside a Python file that never names it.
  bool is_incidental = false;

  friend bool operator==(const Content&, const Content&) = default;
};

/// What a parser needs besides the text of an option's value.
struct ParseContext {
  /// Where relative paths start; empty for the working folder.
  std::string folder;
  /// Where the run writes, or "".
  std::string results_folder;
  /// Optional. Works like file_checksum().
  std::function<std::optional<std::uint64_t>(const std::string& path)> checksum_of;
  /// Objects that the front end provides, such as Python functions. The keys are their names in
  /// the request.
  std::map<std::string, std::any> lent;
  /// Optional. Gives the path of the interpreter that reads users' Python files, or "".
  std::function<std::string()> find_python;

  /// The result never ends in a slash.
  std::string absolute_path(std::string_view path) const {
    return absolute(std::filesystem::path(folder) / path / ".").lexically_normal().parent_path();
  }
  Content content_of(const std::string& path) const {
    return {path, checksum_of ? checksum_of(path) : std::nullopt};
  }
};

}  // namespace playout
