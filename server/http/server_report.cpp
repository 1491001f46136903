#include "server/http/server_report.hpp"

#include "server/advice/leaks.hpp"
#include "server/advice/remedies.hpp"

namespace volley::http {
namespace {

PoolSum& sum_named(std::vector<PoolSum>& sums, std::string_view name) {
  const auto found = std::ranges::find(sums, name, &PoolSum::name);
  return found != sums.end() ? *found : sums.emplace_back(PoolSum{.name = std::string(name)});
}

}  // namespace

advice::Verdict PoolSum::worst() const {
  std::size_t verdict = verdicts.size() - 1;
  while (verdict > 0 && verdicts[verdict] == 0) --verdict;
  return static_cast<advice::Verdict>(verdict);
}

ServerReport::ServerReport(std::vector<host::Report> reports, const History& history)
    : pools{{.name = std::string(advice::player_bullets)}} {
  for (std::size_t index = 0; index < reports.size(); ++index) {
    DiagnosedWorker& worker =
        workers.emplace_back(DiagnosedWorker{.report = std::move(reports[index])});
    const host::Report& report = worker.report;
    pools.front().stats += report.bullets;
    for (const host::PoolReport& pool : report.pools) {
      sum_named(pools, pool.name.c_str()).stats += pool.stats;
    }
    for (const host::SessionReport& session : report.sessions) {
      worker.sessions.push_back(history.of(session).pool.diagnose(session.current));
      pools.front().count(worker.sessions.back());
    }
    for (const host::RoomReport& room : report.rooms) {
      for (const host::PoolReport& pool : report.pools_of(room)) {
        worker.room_pools.push_back(
            history.of(index, room, pool)
                .diagnose(pool.current, advice::most_by_design(*room.level, pool.name.c_str())));
        sum_named(pools, pool.name.c_str()).count(worker.room_pools.back());
      }
    }
  }
}

}  // namespace volley::http
