#include "server/host/threads/placement.hpp"

namespace volley::host {

std::optional<std::size_t> Placement::worker_with(const std::string& room) const {
  const auto has_room = [&](const Report& report) {
    return report.find(room) != nullptr ||
           std::ranges::count(report.ended_rooms, std::string_view(room),
                              [](const Label& name) { return std::string_view(name.c_str()); }) > 0;
  };
  for (std::size_t worker = 0; worker < mailboxes_.size(); ++worker) {
    if (mailboxes_[worker]->peek(has_room)) return worker;
  }
  return std::nullopt;
}

std::size_t Placement::worker_for(const std::string& room, link::Time now) {
  unpin_expired(now);
  std::optional<std::size_t> worker = worker_with(room);
  if (const auto known = by_room_.find(room); !worker && known != by_room_.end()) {
    worker = known->second->second.worker;
  }
  const std::size_t chosen = worker ? *worker : least_loaded(now);
  // A worker that refuses the join gives out no token, so the name is not pinned to it.
  if (takes_joins(chosen, now)) pin(room, chosen, now);
  return chosen;
}

std::size_t Placement::worker_for_public_room(int seats_per_room, link::Time now) {
  unpin_expired(now);
  for (std::size_t worker = 0; worker < mailboxes_.size(); ++worker) {
    std::optional<std::size_t>& expected = in_flight_[worker].public_seats;
    const std::size_t seats =
        expected ? *expected
                 : mailboxes_[worker]->peek([](const Report& at) { return at.public_seats; });
    if (seats == 0 || !takes_joins(worker, now)) continue;
    expected = seats - 1;
    return worker;
  }
  const std::size_t worker = least_loaded(now);
  in_flight_[worker].public_seats = seats_per_room - 1;
  return worker;
}

void Placement::pin(const std::string& room, std::size_t worker, link::Time from) {
  link::Time until = from + std::chrono::seconds(link::token_lifetime_seconds + 1);
  if (const auto known = by_room_.find(room); known != by_room_.end()) {
    until = std::max(until, known->second->first);
    unpin(known->second);
  }
  if (pins_.size() >= max_pins) unpin(pins_.begin());
  const auto entry = pins_.emplace(until, Pin{room, worker});
  by_room_.emplace(entry->second.room, entry);
}

void Placement::unpin_expired(link::Time now) {
  while (!pins_.empty() && pins_.begin()->first <= now) unpin(pins_.begin());
}

void Placement::unpin(Pins::iterator entry) {
  by_room_.erase(entry->second.room);
  pins_.erase(entry);
}

void Placement::note_answered(std::size_t worker) {
  if (--in_flight_[worker].requests == 0) in_flight_[worker].public_seats.reset();
}

std::size_t Placement::least_loaded(link::Time now) const {
  std::vector<std::pair<bool, std::size_t>> ranks;
  for (std::size_t worker = 0; worker < mailboxes_.size(); ++worker) {
    const std::size_t load = mailboxes_[worker]->peek([](const Report& at) { return at.load; });
    ranks.emplace_back(!takes_joins(worker, now), load + in_flight_[worker].requests);
  }
  return std::ranges::min_element(ranks) - ranks.begin();
}

bool Placement::takes_joins(std::size_t worker, link::Time now) const {
  return mailboxes_[worker]->is_ticking(now) && !mailboxes_[worker]->is_overloaded();
}

}  // namespace volley::host
