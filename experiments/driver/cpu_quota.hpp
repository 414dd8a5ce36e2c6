#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace playout {

/// The cores' worth of time, rounded up, that the process's control group and those above it allow.
/// Containers and systemd's CPUQuota set it, in either version of cgroups. /proc and /sys are
/// looked for under `root`.
std::optional<int> cpu_quota(const std::string& root = "");

/// The bytes of memory that the same groups allow.
std::optional<std::int64_t> memory_limit(const std::string& root = "");

}  // namespace playout
