#include "experiments/driver/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <limits>
#include <vector>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

constexpr int kNoQuota = std::numeric_limits<int>::max();

bool names_cpu(std::string_view controllers) { return contains(split(controllers, ","), "cpu"); }

/// The process's group, in the hierarchy that has the cpu controller.
struct ControlGroup {
  bool is_version_1 = false;
  std::filesystem::path path;
};

/// A line is `number:controllers:path`. Version 2 lists no controllers, and has those that no
/// hierarchy of version 1 has taken.
ControlGroup own_group(const std::string& root) {
  std::ifstream lines(root + "/proc/self/cgroup");
  ControlGroup group;
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (names_cpu(controllers)) return {true, path};
    if (controllers.empty()) group.path = path;
  }
  return group;
}

/// Where there is none, version 1 has the quota -1, and version 2 "max".
int quota_in(const std::filesystem::path& folder, bool is_version_1) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (is_version_1) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  } else {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  }
  if (quota <= 0 || period <= 0) return kNoQuota;
  return static_cast<int>(std::min<std::int64_t>((quota - 1) / period + 1, kNoQuota));
}

/// In mountinfo a space or a backslash is a backslash and three octal digits.
std::string unescaped(std::string field) {
  for (std::size_t at = 0; (at = field.find('\\', at)) != std::string::npos; ++at) {
    field.replace(at, 4, 1, static_cast<char>(std::stoi(field.substr(at + 1, 3), nullptr, 8)));
  }
  return field;
}

/// The fourth field of a line of mountinfo is the group that the mount shows, which in a container
/// is not the topmost. The fifth is where. The last three are the type, source and options.
int least_quota_in_mount(const std::string& root, const std::string& line,
                         const ControlGroup& group) {
  const std::vector<std::string> fields = split(line, " ");
  if (fields.size() < 10) return kNoQuota;
  const std::string& type = fields[fields.size() - 3];
  if (group.is_version_1 ? type != "cgroup" || !names_cpu(fields.back()) : type != "cgroup2") {
    return kNoQuota;
  }
  std::filesystem::path folder = root + unescaped(fields[4]);
  int least = quota_in(folder, group.is_version_1);
  for (const std::filesystem::path& step : group.path.lexically_relative(unescaped(fields[3]))) {
    if (step == "..") return kNoQuota;
    least = std::min(least, quota_in(folder /= step, group.is_version_1));
  }
  return least;
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  const ControlGroup group = own_group(root);
  std::ifstream mounts(root + "/proc/self/mountinfo");
  int least = kNoQuota;
  for (std::string line; std::getline(mounts, line);) {
    if (line.find(" - cgroup") == std::string::npos) continue;
    least = std::min(least, least_quota_in_mount(root, line, group));
  }
  return least == kNoQuota ? std::nullopt : std::optional(least);
}

}  // namespace playout
