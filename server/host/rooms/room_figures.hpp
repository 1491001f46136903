// A room's figures for its worker's report. Their counters go on across levels and restarts.
#pragma once

#include "server/host/rooms/seats.hpp"
#include "server/sim/world.hpp"

namespace volley::host {

/// Adds an empty total for each pool of the world, apart from the sessions' pools, if there is
/// none.
void add_empty_totals(const sim::World& world, std::vector<PoolReport>& totals);

class RoomFigures {
 public:
  /// Keeps the counts of a world that is about to be replaced, so that no total goes down.
  void carry_over(const sim::World& world, Seats& seats);

  /// Appends the room, its pools and its sessions to the report, and adds them to its totals.
  void add_to(Report& report, const std::string& room_name, const sim::World& world,
              const Seats& seats) const;
  /// Adds the counts that the room's pools will have once it has ended, with every slot freed. It
  /// allocates nothing if `pools` has a total for each.
  void add_ended_to(pool::Stats& bullets, std::vector<PoolReport>& pools,
                    const sim::World& world) const;

 private:
  // The counts of the room's earlier worlds.
  pool::Stats earlier_bullets_;
  std::vector<PoolReport> earlier_pools_;
};

}  // namespace volley::host
