#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace playout {

/// The CPU quota of the process's control group and the groups above it, in cores, rounded up.
/// Containers and systemd's CPUQuota set it, in either version of cgroups. /proc and /sys are
/// looked for under `root`.
std::optional<int> cpu_quota(const std::string& root = "");

/// The memory limit of the same groups, in bytes.
std::optional<std::int64_t> memory_limit(const std::string& root = "");

}  // namespace playout
