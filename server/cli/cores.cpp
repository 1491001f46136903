#include "server/cli/cores.hpp"

#include <algorithm>
#include <fstream>

#include <sched.h>

#include "server/cli/cgroups.hpp"

namespace volley::cli {
namespace {

// No quota is "max" in version 2 and -1 in version 1.
std::optional<double> quota_in(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

std::optional<double> cpu_quota(const std::filesystem::path& root) {
  std::optional<double> least;
  for (const std::filesystem::path& group : cgroups_for("cpu", root)) {
    if (const auto quota = quota_in(group)) least = std::min(least.value_or(*quota), *quota);
  }
  return least;
}

std::size_t usable_cores(std::optional<double> quota) {
  cpu_set_t allowed{};
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  // A worker more than the quota pays for would have them all throttled in mid-tick.
  cores = std::min(cores, quota.value_or(cores));
  return static_cast<std::size_t>(std::max(cores, 1.0));
}

}  // namespace volley::cli
