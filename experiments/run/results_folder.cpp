#include "experiments/run/results_folder.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <utility>

#include <fcntl.h>
#include <fmt/chrono.h>

#include "base/system.hpp"
#include "base/whole_file.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr const char* kListName = ".playout-files";

[[noreturn]] void refuse_unwritable(const fs::path& folder, std::error_code cause) {
  throw InputError(fmt::format("can't write to the folder {}: {}; choose another with --out",
                               quote(folder.string()), cause.message()));
}

/// Throws InputError unless the folder can be written to, or created.
void check_writable(const fs::path& folder) {
  fs::path nearest = absolute(folder);
  while (!is_present(nearest)) nearest = nearest.parent_path();
  if (access((nearest / "").c_str(), W_OK | X_OK) != 0) {
    refuse_unwritable(folder, {errno, std::generic_category()});
  }
}

std::string ensure_folder(const std::string& folder) {
  check_writable(folder);
  fs::create_directories(folder);
  return folder;
}

/// A results folder may come from anybody, so its list is not trusted to point inside it.
bool stays_inside(const fs::path& folder, const fs::path& name) {
  if (name.empty() || name.is_absolute()) return false;
  fs::path reached = folder;
  return std::ranges::none_of(name.parent_path(), [&](const fs::path& step) {
    return step == ".." || fs::is_symlink(reached /= step);
  });
}

void remove_file(const fs::path& folder, const fs::path& name) {
  fs::remove(folder / name);
  fs::remove(WholeFile::partial_name(folder / name));
  // This fails, as it should, for a folder that still holds anything.
  for (fs::path up = name.parent_path(); !up.empty(); up = up.parent_path()) {
    rmdir((folder / up).c_str());
  }
}

/// Whether the file list of a folder above `path` names `path`, or a file inside `path`.
bool is_listed(const fs::path& path) {
  for (fs::path folder = path; folder != folder.root_path();) {
    folder = folder.parent_path();
    const std::string name = path.lexically_relative(folder);
    const auto covers = [&](const std::string& listed) {
      return name == listed || name == WholeFile::partial_name(listed) ||
             listed.starts_with(name + "/");
    };
    if (std::ranges::any_of(FileList(folder).names(), covers)) return true;
  }
  return false;
}

}  // namespace

FileList::FileList(std::string folder) : path_(std::move(folder)) {
  std::ifstream list(path_of(kListName));
  // A crash may have cut the last line short.
  for (std::string name; std::getline(list, name) && !list.eof();) {
    if (stays_inside(path_, name)) names_.insert(name);
  }
}

std::string FileList::path_of(const std::string& name) const { return fs::path(path_) / name; }

std::vector<std::string> FileList::files_in(const std::string& prefix) const {
  std::vector<std::string> files;
  std::ranges::copy_if(names_, std::back_inserter(files), [&](const std::string& name) {
    return name.starts_with(prefix) && fs::exists(path_of(name));
  });
  return files;
}

void FileList::check_free(const std::string& name) const {
  const fs::path file = path_of(name);
  check_writable(path_);
  check_writable(file.parent_path());
  if (names_.contains(name) || !fs::exists(fs::symlink_status(file))) return;
  throw InputError(
      fmt::format("{} is in the way, and playout did not write it there; move it, or "
                  "choose another folder with --out",
                  quote(file.string())));
}

ResultsFolder::ResultsFolder(const std::string& path) try
    : FolderLock(ensure_folder(path)), FileList(path) {
} catch (const std::system_error& error) {
  if (error.code() != std::errc::no_space_on_device) refuse_unwritable(path, error.code());
}

std::string ResultsFolder::create_new(const std::string& name) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  const std::string stem =
      fmt::format("results/{}-{:%Y%m%d-%H%M%S}", name, *localtime_r(&now, &local));
  std::string folder = stem;
  check_writable(folder);
  for (int copy = 2; !fs::create_directories(folder); ++copy)
    folder = fmt::format("{}-{}", stem, copy);
  return folder;
}

std::string ResultsFolder::claim(const std::string& name) {
  const std::scoped_lock lock(claim_mutex_);
  const fs::path file = path_of(name);
  check_free(name);
  if (names_.insert(name).second) add_to_list(name);
  if (fs::create_directories(file.parent_path())) sync_name(file.parent_path());
  return file;
}

void ResultsFolder::remove(const std::vector<std::string>& names) {
  const std::size_t listed = names_.size();
  for (const std::string& name : names) {
    if (!names_.contains(name)) continue;
    remove_file(path(), name);
    names_.erase(name);
  }
  if (names_.size() < listed) write_list();
}

void ResultsFolder::remove_report() {
  std::vector<std::string> names = files_in("");
  std::erase_if(names, [](const std::string& name) {
    // A study may be named "figures" too. Its files are figures/FILE, whereas a figure is
    // figures/STUDY/FILE.
    const bool is_figure =
        name.starts_with("figures/") && std::ranges::count(name, '/') == 2 &&
        (name.ends_with(".png") || name.ends_with(".svg") || name.ends_with(".pdf"));
    return !is_figure && name != kReportFile;
  });
  remove(names);
}

void ResultsFolder::write_list() {
  std::string lines;
  for (const std::string& name : names_) lines += name + "\n";
  list_bytes_ = 0;
  write_whole_file(path_of(kListName), lines);
  list_bytes_ = lines.size();
}

/// A grid may write a file for each point, so a long list is appended to, and not written again.
void ResultsFolder::add_to_list(const std::string& name) {
  constexpr std::uint64_t kShortList = 4096;
  if (list_bytes_ < kShortList) {
    write_list();
    return;
  }
  const std::uint64_t end = std::exchange(list_bytes_, 0);
  const OpenFile list(path_of(kListName), O_WRONLY);
  list.write(end, name + "\n");
  list.sync();
  list_bytes_ = end + name.size() + 1;
}

bool is_playout_output(const std::string& path, const std::string& out) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(path, error))) {
    const std::string name = fs::path(path).filename();
    return name == kListName || name == WholeFile::partial_name(kListName) ||
           name == FolderLock::kFileName || is_listed(fs::absolute(path));
  }
  const fs::directory_iterator inside(path, error);
  if (inside == end(inside))
    return fs::equivalent(path, out, error) || is_listed(fs::absolute(path));
  return std::all_of(inside, end(inside),
                     [&](const auto& file) { return is_playout_output(file.path(), out); });
}

}  // namespace playout
