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

constexpr std::int64_t kNoQuota = std::numeric_limits<std::int64_t>::max();

struct Controller {
  std::string name;
  std::int64_t (*quota_in)(const std::filesystem::path& folder, bool is_version_1);

  bool is_among(std::string_view names) const { return contains(split(names, ","), name); }
};

/// The process's control group, in the hierarchy that has a given controller.
struct ControlGroup {
  bool is_version_1 = false;
  std::filesystem::path path;
};

/// A line is `number:controllers:path`. The line of cgroups version 2 lists no controllers: it has
/// every controller that no line of version 1 lists.
ControlGroup own_group(const std::string& root, const Controller& controller) {
  std::ifstream lines(root + "/proc/self/cgroup");
  ControlGroup group;
  for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                              std::getline(lines, controllers, ':') &&
                                              std::getline(lines, path);) {
    if (controller.is_among(controllers)) return {true, path};
    if (controllers.empty()) group.path = path;
  }
  return group;
}

/// With no quota, version 1 has -1 in the file, and version 2 has "max".
std::int64_t cores_in(const std::filesystem::path& folder, bool is_version_1) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (is_version_1) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  } else {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  }
  if (quota <= 0 || period <= 0) return kNoQuota;
  return std::min<std::int64_t>((quota - 1) / period + 1, std::numeric_limits<int>::max());
}

std::int64_t bytes_in(const std::filesystem::path& folder, bool is_version_1) {
  std::int64_t bytes = 0;
  std::ifstream(folder / (is_version_1 ? "memory.limit_in_bytes" : "memory.max")) >> bytes;
  return bytes > 0 ? bytes : kNoQuota;
}

/// In mountinfo a space or a backslash is a backslash and three octal digits.
std::string unescaped(std::string field) {
  for (std::size_t at = 0; (at = field.find('\\', at)) != std::string::npos; ++at) {
    field.replace(at, 4, 1, static_cast<char>(std::stoi(field.substr(at + 1, 3), nullptr, 8)));
  }
  return field;
}

/// `line` comes from /proc/self/mountinfo. Its fourth field is the group at the top of the mount,
/// which in a container is not the root group. The fifth is the mount point. The last three are the
/// type, the source and the options.
std::int64_t least_quota_in_mount(const std::string& root, const std::string& line,
                                  const Controller& controller, const ControlGroup& group) {
  const std::vector<std::string> fields = split(line, " ");
  if (fields.size() < 10) return kNoQuota;
  const std::string& type = fields[fields.size() - 3];
  if (group.is_version_1 ? type != "cgroup" || !controller.is_among(fields.back())
                         : type != "cgroup2") {
    return kNoQuota;
  }
  std::filesystem::path folder = root + unescaped(fields[4]);
  std::int64_t least = controller.quota_in(folder, group.is_version_1);
  for (const std::filesystem::path& step : group.path.lexically_relative(unescaped(fields[3]))) {
    if (step == "..") return kNoQuota;
    least = std::min(least, controller.quota_in(folder /= step, group.is_version_1));
  }
  return least;
}

std::optional<std::int64_t> least_quota(const std::string& root, const Controller& controller) {
  const ControlGroup group = own_group(root, controller);
  std::ifstream mounts(root + "/proc/self/mountinfo");
  std::int64_t least = kNoQuota;
  for (std::string line; std::getline(mounts, line);) {
    if (line.find(" - cgroup") == std::string::npos) continue;
    least = std::min(least, least_quota_in_mount(root, line, controller, group));
  }
  return least == kNoQuota ? std::nullopt : std::optional(least);
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  return least_quota(root, {"cpu", cores_in});
}

std::optional<std::int64_t> memory_limit(const std::string& root) {
  return least_quota(root, {"memory", bytes_in});
}

}  // namespace playout
