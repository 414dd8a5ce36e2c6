#include "experiments/output/results_folder.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kListName = ".playout-files";

[[noreturn]] void refuse_unwritable(const fs::path& folder, std::error_code cause) {
  throw InputError(fmt::format("can't write to the folder {}: {}; choose another with --out",
                               quote(folder.string()), cause.message()));
}

/// Returns whether it had to be created.
bool ensure_folder(const fs::path& folder) {
  std::error_code error;
  const bool created = fs::create_directories(folder, error);
  if (error) refuse_unwritable(folder, error);
  if (access(folder.c_str(), W_OK | X_OK) != 0) {
    refuse_unwritable(folder, {errno, std::generic_category()});
  }
  return created;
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

}  // namespace

ResultsFolder::ResultsFolder(std::string path, const std::vector<std::string>& planned,
                             Earlier earlier)
    : path_(std::move(path)) {
  ensure_folder(path_);
  try {
    lock_.emplace(path_);
    read_list();
    if (!listed_.empty() && earlier == Earlier::kRefuse) {
      throw InputError(
          fmt::format("{} already holds results; go on with them with --resume, replace them with "
                      "--force, or choose "
                      "another folder with --out",
                      quote(path_)));
    }
    for (const std::string& name : planned) check_free(name);
    if (earlier == Earlier::kRemove) remove_listed();
    if (listed_.empty()) write_list();
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    refuse_unwritable(path_, error.code());
  }
}

bool ResultsFolder::holds_results(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::path(path) / kListName, ignored);
}

std::string ResultsFolder::create_new(const std::string& name) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
  const std::string stem = fmt::format("results/{}-{}", name, stamp.data());
  std::string folder = stem;
  for (int copy = 2; !ensure_folder(folder); ++copy) folder = fmt::format("{}-{}", stem, copy);
  return folder;
}

std::string ResultsFolder::claim(const std::string& name) {
  const std::scoped_lock lock(claim_mutex_);
  const fs::path file = fs::path(path_) / name;
  check_free(name);
  if (listed_.insert(name).second) write_list();
  if (fs::create_directories(file.parent_path())) sync_name(file.parent_path());
  return file;
}

std::vector<std::string> ResultsFolder::files_in(const std::string& prefix) const {
  std::vector<std::string> names;
  std::ranges::copy_if(listed_, std::back_inserter(names), [&](const std::string& name) {
    return name.starts_with(prefix) && fs::exists(fs::path(path_) / name);
  });
  return names;
}

void ResultsFolder::read_list() {
  std::ifstream list(fs::path(path_) / kListName);
  for (std::string name; std::getline(list, name);) {
    if (stays_inside(path_, name)) listed_.insert(name);
  }
}

void ResultsFolder::check_free(const std::string& name) const {
  const fs::path file = fs::path(path_) / name;
  if (fs::exists(file.parent_path())) ensure_folder(file.parent_path());
  if (listed_.contains(name) || !fs::exists(fs::symlink_status(file))) return;
  throw InputError(
      fmt::format("{} is in the way, and playout did not write it there; move it, or "
                  "choose another folder with --out",
                  quote(file.string())));
}

void ResultsFolder::remove(const std::string& name) {
  if (listed_.erase(name) == 0) return;
  remove_file(path_, name);
  write_list();
}

void ResultsFolder::remove_listed() {
  for (const std::string& name : listed_) remove_file(path_, name);
  listed_.clear();
}

void ResultsFolder::write_list() const {
  std::string lines;
  for (const std::string& name : listed_) lines += name + "\n";
  write_whole_file(fs::path(path_) / kListName, lines);
}

}  // namespace playout
