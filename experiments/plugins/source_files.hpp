// The files that a user's strategy depends on.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/parse_context.hpp"

namespace playout {

enum class FileKind { kPython, kPolicy, kCpp, kLibrary, kOther };

/// By the ending of its name.
FileKind file_kind_of(std::string_view path);

/// The file, and the Python files beside and below it.
std::set<std::string> python_files_around(const std::string& file);

/// The file, and the files beside and below it whose names it mentions, at any depth. That finds
/// its modules and its data, but not other people's files. In a package, it looks in all the
/// package.
std::set<std::string> files_named_by(const std::string& file);

/// The file, and those that it includes by paths in quotes, at any depth.
std::set<std::string> cpp_files_of(const std::string& file);

std::vector<Content> contents_of(const std::set<std::string>& files, const ParseContext& context);

/// Throws InputError, with the nearest name in its folder, if there is nothing at `path`.
void require_present(const std::filesystem::path& path);

}  // namespace playout
