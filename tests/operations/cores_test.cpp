// --workers auto, against made-up /proc and /sys folders.
#include "server/cli/cores.hpp"

#include <gtest/gtest.h>

#include "tests/support/temporary_folder.hpp"

namespace volley::test {
namespace {

TEST(Cores, TightestQuotaOnTheWayUpCounts) {
  const TemporaryFolder root;
  EXPECT_EQ(cli::cpu_quota(root.path()), std::nullopt);
  root.put("proc/self/cgroup", "0::/pods/pod/server\n");
  root.put("sys/fs/cgroup/pods/pod/server/cpu.max", "max 100000\n");
  EXPECT_EQ(cli::cpu_quota(root.path()), std::nullopt);
  root.put("sys/fs/cgroup/pods/pod/cpu.max", "250000 100000\n");
  root.put("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  EXPECT_EQ(cli::cpu_quota(root.path()), 2.5);
}

TEST(Cores, VersionOneContainerHasItsQuotaAtTheMount) {
  const TemporaryFolder root;
  root.put("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/1f3a\n0::/\n");
  root.put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cli::cpu_quota(root.path()), std::nullopt);
  root.put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cli::cpu_quota(root.path()), 0.5);
}

TEST(Cores, OnlyWholeCoresCountButThereIsAlwaysOne) {
  EXPECT_EQ(cli::usable_cores(0.5), 1U);
  EXPECT_EQ(cli::usable_cores(1.9), 1U);
  EXPECT_EQ(cli::usable_cores(1e6), cli::usable_cores(std::nullopt));
}

}  // namespace
}  // namespace volley::test
