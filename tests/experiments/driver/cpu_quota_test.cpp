#include "experiments/driver/cpu_quota.hpp"

#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

constexpr const char* kVersion2Mount =
    "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    "35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n";

TEST_CASE("under cgroup v2, the least quota of the process's group and those above it counts") {
  const ScratchFolder root;
  CHECK(cpu_quota(root.path()) == std::nullopt);
  root.write("proc/self/mountinfo", kVersion2Mount);
  root.write("proc/self/cgroup", "0::/user.slice/run:1.scope\n");
  root.write("sys/fs/cgroup/other.slice/cpu.max", "100000 100000\n");
  root.write("sys/fs/cgroup/user.slice/run:1.scope/cpu.max", "max 100000\n");
  CHECK(cpu_quota(root.path()) == std::nullopt);
  root.write("sys/fs/cgroup/user.slice/cpu.max", "450000 100000\n");
  CHECK(cpu_quota(root.path()) == 5);
  root.write("sys/fs/cgroup/user.slice/run:1.scope/cpu.max", "100000 50000\n");
  CHECK(cpu_quota(root.path()) == 2);
}

TEST_CASE("a container with a cgroup namespace has its quota at the top") {
  const ScratchFolder root;
  root.write("proc/self/mountinfo", kVersion2Mount);
  root.write("proc/self/cgroup", "0::/\n");
  root.write("sys/fs/cgroup/cpu.max", "50000 100000\n");
  CHECK(cpu_quota(root.path()) == 1);
}

TEST_CASE("under cgroup v1, the quota is in the cpu controller's hierarchy, wherever that is") {
  // A host mounts the whole hierarchy, and a container only its own group.
  const auto [mounted, folder] = GENERATE(
      table<std::string, std::string>({{"/", "sys/fs/cgroup/cpu,cpuacct/a\\x2db/job/"},
                                       {"/a\\134x2db/job", "sys/fs/cgroup/cpu,cpuacct/"}}));
  const ScratchFolder root;
  root.write("proc/self/mountinfo",
             "30 25 0:26 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
             "31 25 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
             "32 25 0:28 " +
                 mounted + " /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/a\\x2db/job\n0::/\n");
  root.write(folder + "cpu.cfs_period_us", "100000\n");
  root.write(folder + "cpu.cfs_quota_us", "-1\n");
  CHECK(cpu_quota(root.path()) == std::nullopt);
  root.write(folder + "cpu.cfs_quota_us", "300000\n");
  CHECK(cpu_quota(root.path()) == 3);
}

}  // namespace
}  // namespace playout
