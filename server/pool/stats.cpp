#include "server/pool/stats.hpp"

namespace volley::pool {

Stats Stats::ended() const {
  Stats last = *this;
  last.released += active;
  last.discarded += active + parked;
  last.active = 0;
  last.parked = 0;
  return last;
}

Stats& Stats::operator+=(const Stats& other) {
  active += other.active;
  parked += other.parked;
  created += other.created;
  taken += other.taken;
  reused += other.reused;
  released += other.released;
  discarded += other.discarded;
  for (std::size_t reason = 0; reason < refusals.size(); ++reason) {
    refusals[reason] += other.refusals[reason];
  }
  return *this;
}

}  // namespace volley::pool
