// All the workers' reports at one moment, with their sums and a diagnosis of every pool.
#pragma once

#include <functional>

#include "server/host/rooms/refusal.hpp"
#include "server/http/history.hpp"
#include "server/results/figures.hpp"

namespace volley::http {

/// The pools of one name, in all rooms.
struct PoolSum {
  std::string name;
  pool::Stats stats;
  std::array<std::uint64_t, advice::verdict_names.size()>
      verdicts{};  // How many pools have each verdict.

  void count(const Diagnosis& diagnosis) {
    ++verdicts[static_cast<std::size_t>(diagnosis.verdict)];
  }
  [[nodiscard]] advice::Verdict worst() const;
};

struct DiagnosedWorker {
  host::Report report;
  std::string address;
  std::vector<Diagnosis> sessions;    // In the order of `report.sessions`.
  std::vector<Diagnosis> room_pools;  // In the order of `report.room_pools`.
};

using RefusalCounts = std::array<std::uint64_t, host::join_refusal_names.size()>;

struct ServerReport {
  ServerReport(std::vector<host::Report> reports, const History& history);

  std::vector<DiagnosedWorker> workers;
  std::vector<PoolSum> pools;  // The players' bullets first.

  // Figures that no worker's report has. The caller fills them in.
  std::optional<host::JoinRefusal> refusal;  // Why the server is not ready.
  std::uint64_t recordings_lost = 0;
  results::Figures results;
  std::uint64_t log_lines_left_out = 0;
  std::size_t max_rooms = 0;
  std::size_t max_sessions = 0;
  RefusalCounts refused_joins{};
  host::WebReport web;  // The workers' and the gateway's.

  /// Returns the sum of `figure(report)` over the workers' reports.
  template <class Figure>
  [[nodiscard]] auto sum(Figure figure) const {
    std::decay_t<std::invoke_result_t<Figure, const host::Report&>> total{};
    for (const DiagnosedWorker& worker : workers) total += std::invoke(figure, worker.report);
    return total;
  }
};

}  // namespace volley::http
