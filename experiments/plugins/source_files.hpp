// The files that a user's strategy depends on.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/parse_context.hpp"

namespace playout {

enum class FileKind { kPython, kPolicy, kCpp, kLibrary, kOther };

/// Decides by the file name's extension.
FileKind file_kind_of(std::string_view path);

/// The file, and the Python files beside and below it.
std::set<std::string> python_files_around(const std::string& file);

/// The file, the files beside and below it whose names it mentions, and in turn the files that
/// those mention. This finds its modules and its data, but not other people's files. If the file is
/// in a package, the whole package is searched.
std::set<std::string> files_named_by(const std::string& file);

/// The file, and the files that it includes with `#include "..."`, directly or not.
std::set<std::string> cpp_files_of(const std::string& file);

std::vector<Content> contents_of(const std::set<std::string>& files, const ParseContext& context);

/// Throws InputError if there is nothing at `path`. The message suggests a similar name from the
/// same folder.
void require_present(const std::filesystem::path& path);

}  // namespace playout
