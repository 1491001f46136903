#include "server/http/server_report.hpp"

#include "server/http/pool_figures.hpp"

namespace volley::http {
namespace {

PoolSum& sum_named(std::vector<PoolSum>& sums, std::string_view name) {
  const auto found = std::ranges::find(sums, name, &PoolSum::name);
  return found != sums.end() ? *found : sums.emplace_back(PoolSum{.name = std::string(name)});
}

}  // namespace

void PoolSum::count(const Diagnosis& diagnosis) {
  ++verdicts[static_cast<std::size_t>(diagnosis.verdict)];
  if (diagnosis.verdict > worst.verdict) worst = diagnosis;
}

ServerReport::ServerReport(std::vector<host::Report> reports, const History& history)
    : pools{{.name = std::string(player_bullets)}} {
  for (std::size_t index = 0; index < reports.size(); ++index) {
    DiagnosedWorker& worker =
        workers.emplace_back(DiagnosedWorker{.report = std::move(reports[index])});
    const host::Report& report = worker.report;
    pools.front().stats += report.bullets;
    for (const host::PoolReport& pool : report.pools) {
      sum_named(pools, pool.name.c_str()).stats += pool.stats;
    }
    for (const host::SessionReport& session : report.sessions) {
      worker.sessions.push_back(
          history.of(session).pool.diagnose(session.in_current_world, session.peak));
      pools.front().count(worker.sessions.back());
    }
    for (const host::RoomReport& room : report.rooms) {
      for (const host::PoolReport& pool : report.pools_of(room)) {
        worker.room_pools.push_back(
            history.of(index, room, pool).diagnose(pool.in_current_world, pool.peak));
        sum_named(pools, pool.name.c_str()).count(worker.room_pools.back());
      }
    }
  }
}

}  // namespace volley::http
