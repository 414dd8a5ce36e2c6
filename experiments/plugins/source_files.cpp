#include "experiments/plugins/source_files.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <utility>
#include <vector>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestPackage = 2;

/// The depth is limited, since an entry may lie in a huge folder such as the user's home.
void add_files(const fs::path& folder, int depth, std::set<std::string>& files) {
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.path().filename();
    if (name.starts_with('.')) continue;
    if (file.is_regular_file(ignored)) files.insert(file.path());
    if (depth > 0 && file.is_directory(ignored)) add_files(file, depth - 1, files);
  }
}

/// Empty for anything but a regular file, since a pipe or a device may never end.
std::vector<std::string> source_lines(const fs::path& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<std::string> lines;
  if (!is_file(path)) return lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  }
  return lines;
}

bool has_word(const std::string& text, const std::string& word) {
  const auto is_part = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; ++at) {
    if (!is_part(at - 1) && !is_part(at + word.size())) return true;
  }
  return false;
}

void add_cpp_files(const fs::path& file, std::set<std::string>& files) {
  if (!files.insert(file).second) return;
  for (const std::string& line : source_lines(file)) {
    const std::vector<std::string> pieces = split(line, "\"");
    if (pieces.size() < 3 || words_of(pieces[0], "# \t") != std::vector<std::string>{"include"}) {
      continue;
    }
    const fs::path included = file.parent_path() / pieces[1];
    if (is_file(included)) add_cpp_files(canonical(included), files);
  }
}

}  // namespace

FileKind file_kind_of(std::string_view path) {
  const std::string ending = lower_case(path.substr(std::min(path.rfind('.'), path.size())));
  if (ending == ".py") return FileKind::kPython;
  if (ending == ".policy") return FileKind::kPolicy;
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") return FileKind::kCpp;
  return ending == ".so" ? FileKind::kLibrary : FileKind::kOther;
}

std::set<std::string> python_files_around(const std::string& file) {
  std::set<std::string> files;
  add_files(fs::path(file).parent_path(), kDeepestPackage, files);
  std::erase_if(files,
                [](const std::string& path) { return file_kind_of(path) != FileKind::kPython; });
  files.insert(file);
  return files;
}

std::set<std::string> files_named_by(const std::string& file) {
  fs::path root = fs::path(file).parent_path();
  while (root != root.root_path() && is_file(root.parent_path() / "__init__.py"))
    root = root.parent_path();
  std::set<std::string> others;
  add_files(root, kDeepestPackage, others);

  std::set<std::string> files;
  std::string text = fs::path(file).parent_path().lexically_relative(root).string() + " __init__";
  const auto is_named = [&](const fs::path& other) {
    const auto is_word = [&](const fs::path& part) { return has_word(text, part); };
    if (!std::ranges::all_of(other.lexically_relative(root).parent_path(), is_word)) return false;
    if (file_kind_of(other.string()) == FileKind::kPython) return is_word(other.stem());
    // Code may compute a data file's name, so a mention of its extension is enough.
    return is_word(other.has_extension() ? other.extension().string().substr(1)
                                         : other.filename().string());
  };
  for (std::vector<std::string> found = {file}; !found.empty();) {
    for (const std::string& path : std::exchange(found, {})) {
      files.insert(path);
      others.erase(path);
      if (file_kind_of(path) == FileKind::kPython) text += " " + join(source_lines(path), " ");
    }
    std::ranges::copy_if(others, std::back_inserter(found), is_named);
  }
  return files;
}

std::set<std::string> cpp_files_of(const std::string& file) {
  std::set<std::string> files;
  add_cpp_files(file, files);
  return files;
}

std::vector<Content> contents_of(const std::set<std::string>& files, const ParseContext& context) {
  return list_of(files, std::bind_front(&ParseContext::content_of, &context));
}

void require_present(const fs::path& path) {
  if (is_present(path)) return;
  std::vector<std::string> neighbours;
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(path.parent_path(), ignored)) {
    neighbours.push_back(file.path().filename());
  }
  std::ranges::sort(neighbours);
  const std::optional<std::string> meant = nearest_word(path.filename().string(), neighbours);
  throw InputError("there is no file or folder " + quote(path.string()) +
                   (meant ? "; did you mean " + quote(*meant) + "?" : ""));
}

}  // namespace playout
