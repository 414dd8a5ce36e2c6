// What can be told of a user's source files without running them.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace playout {

enum class FileKind { kPython, kPolicy, kCpp, kLibrary, kOther };

/// By the ending of its name.
FileKind file_kind_of(std::string_view path);

/// Whether a line of Python defines, assigns or imports `human_turn`. A harness that imports it
/// from the entry's own module doesn't count.
bool binds_entry_function(std::string_view line);
/// Whether any line of the file does.
bool has_entry_function(const std::string& file);

/// Whether the file defines `score_cards`, or a `rank` of a `card` and one more argument. A contest
/// entry's helper may well have another `rank`.
bool has_fast_form(const std::string& file);

/// The file, and the Python files beside and below it.
std::set<std::string> python_files_around(const std::string& file);

/// The file, and those beside and below it that it names, and that those name: its modules and its
/// data, but not its neighbours. In a package, it is the package's.
std::set<std::string> files_named_by(const std::string& file);

/// The file, and those that it includes by paths in quotes, at any depth.
std::set<std::string> cpp_files_of(const std::string& file);

}  // namespace playout
