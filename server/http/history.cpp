#include "server/http/history.hpp"

namespace volley::http {
namespace {

// Moves the key's history to the new map. Those of ended sessions and pools stay in the old one.
template <class Histories>
auto& carry_over(Histories& from, Histories& to, const typename Histories::key_type& key) {
  to.insert(from.extract(key));
  return to[key];
}

}  // namespace

std::uint64_t SessionHistory::bytes_per_second() const {
  const auto totals = sent_bytes.values();
  // A session that has left reports no link.
  if (totals.size() < 2 || totals.back() < totals.front()) return 0;
  return (totals.back() - totals.front()) / (totals.size() - 1);
}

void History::sample(std::span<const host::Report> reports) {
  sample_sessions(reports);
  sample_room_pools(reports);
  sample_totals(reports);
}

void History::sample_sessions(std::span<const host::Report> reports) {
  auto earlier = std::exchange(sessions_, {});
  for (const host::Report& report : reports) {
    for (const host::SessionReport& session : report.sessions) {
      SessionHistory& samples = carry_over(earlier, sessions_, session.id);
      samples.pool.push(session.current);
      samples.sent_bytes.push(session.link.sent_bytes);
    }
  }
}

void History::sample_room_pools(std::span<const host::Report> reports) {
  auto earlier = std::exchange(room_pools_, {});
  for (std::size_t worker = 0; worker < reports.size(); ++worker) {
    for (const host::RoomReport& room : reports[worker].rooms) {
      for (const host::PoolReport& pool : reports[worker].pools_of(room)) {
        if (pool.stats.taken == 0 && pool.stats.refused() == 0) continue;
        carry_over(earlier, room_pools_, {worker, room.serial, pool.name}).push(pool.current);
      }
    }
  }
}

void History::sample_totals(std::span<const host::Report> reports) {
  Totals now;
  std::uint64_t players = 0;
  for (const host::Report& report : reports) {
    players += report.players;
    now.ticks += report.ticks.count;
    now.tick_seconds += report.ticks.total_seconds;
    now.payload_bytes += report.replication.payload_bytes;
    now.refused_takes += report.bullets.refused();
    for (const host::PoolReport& pool : report.pools) now.refused_takes += pool.stats.refused();
  }
  const Totals then = std::exchange(totals_, now);
  const auto tick_microseconds =
      static_cast<std::uint64_t>((now.tick_seconds - then.tick_seconds) * 1e6);
  seconds_.push(
      {.players = players,
       .bytes_per_client = players > 0 ? (now.payload_bytes - then.payload_bytes) / players : 0,
       .mean_tick_microseconds =
           now.ticks > then.ticks ? tick_microseconds / (now.ticks - then.ticks) : 0,
       .refused_takes = now.refused_takes - then.refused_takes});
}

const SessionHistory& History::of(const host::SessionReport& session) const {
  const auto found = sessions_.find(session.id);
  return found != sessions_.end() ? found->second : empty_;
}

const PoolHistory& History::of(std::size_t worker, const host::RoomReport& room,
                               const host::PoolReport& pool) const {
  const auto found = room_pools_.find({worker, room.serial, pool.name});
  return found != room_pools_.end() ? found->second : empty_.pool;
}

}  // namespace volley::http
