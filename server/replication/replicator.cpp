#include "server/replication/replicator.hpp"

#include <bit>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include "server/replication/relevancy/scan.hpp"
#include "server/sim/bullets/lifecycle.hpp"

namespace volley::replication {
namespace {

using namespace std::chrono_literals;

// A client's prediction runs ahead of its snapshots by its round trip and by this, which covers its
// wait to send, its safety margin and the gap between snapshots.
constexpr link::Duration extra_lead = 66ms;
constexpr link::Duration max_lead = 1s;
// A floor for small rooms on slow links. Only the entries in use are ever touched.
constexpr std::size_t least_sent_log_entries = 4096;
// A removal never stops mattering, so a client that lacks one for this long has to start afresh.
constexpr std::int32_t removal_seconds = 30;

// At 20% loss, a client misses them all once in 400,000 teleports.
constexpr std::int32_t snapshots_with_teleport = 8;

template <class List>
void append(List& to, const List& from) {
  to.insert(to.end(), from.begin(), from.end());
}

Box area_of(const Flash& flash) {
  return flash.shape == Flash::Shape::blast ? Box::around(flash.from, flash.from, flash.to.x)
                                            : Box::around(flash.from, flash.to);
}

}  // namespace

Replicator::Replicator(const sim::World& world, const content::NetworkSettings& network)
    : world_(world),
      network_(network),
      bullets_(network.tolerance),
      entities_(world.game, network.tolerance),
      fields_(world.game),
      interest_(world.game, network),
      vitals_(world.game.max_players),
      players_seats_(~SeatSet() >> (max_seats - world.game.max_players)),
      teleports_(world.game.max_players) {
  for (std::size_t seat = 0; seat < vitals_.size(); ++seat)
    vitals_[seat].seat = static_cast<Seat>(seat);
  for (std::size_t channel = 0; channel < fields_.channels().size(); ++channel)
    state_.reserve_field_channel(channel, fields_.channels()[channel].capacity);
  viewers_.reserve(vitals_.size());
  oldest_in_flight_.reserve(vitals_.size());
  reserve_for_pools();
}

void Replicator::reserve_for_pools() {
  pools_reserved_for_ = world_.pools.size();
  bullets_.reserve_for(world_);
  state_.reserve_for(world_);
  cache_.reserve_for(world_, interest_.filters());
  const sim::Game& game = world_.game;
  const std::size_t ticks = game.tick_rate / network_.snapshot_rate + 1;
  const std::size_t bullets = std::bit_ceil(sim::bullet_capacity(world_));
  const std::size_t entities = sim::entity_capacity(game);
  // Between two snapshots each thing can end, and its slot be reused, once.
  std::size_t things = 2 * (bullets + entities);
  for (const FieldReckoning::Channel& channel : fields_.channels()) things += channel.capacity;
  pending_.launches.reserve(2 * bullets);
  pending_.deaths.reserve(2 * bullets);
  pending_.removals.reserve(2 * entities);
  pending_.changes.reserve(ticks * entities);
  pending_.revisions.reserve(ticks * 2 * world_.events.course_changes.capacity());
  pending_.flashes.reserve(ticks * world_.events.flashes.capacity());
  pending_.hits.reserve(ticks * HitReport::max_in_a_tick);
  listed_.reserve(things);
  spare_list_.reserve(things);
  owed_.reserve(things);
  sent_log_.reserve(least_sent_log_entries + 2 * things);
  most_items_ = 2 * things;
}

void Replicator::note_events() {
  if (world_.pools.size() != pools_reserved_for_) reserve_for_pools();
  const sim::Events& events = world_.events;
  append(pending_.launches, events.launches);
  append(pending_.flashes, events.flashes);
  if (watching_hits_.any()) append(pending_.hits, events.hits);
  std::ranges::copy_if(events.removals, std::back_inserter(pending_.removals),
                       [](const sim::EntityRemoved& removed) { return !removed.entity.seat; });
  for (const sim::EntityRef& moved : events.teleports) {
    if (moved.seat) teleports_[*moved.seat].note(world_.tick);
  }
  bullets_.update(world_, pending_.revisions, pending_.deaths);
  entities_.update(world_, pending_.changes);
  for (const auto& [launch, bullet] : events.launches) state_.prefetch(Thing::of(bullet));
}

void Replicator::subscribe(Seat seat, bool is_new_session) {
  state_.forget(seat, is_new_session);
  cache_.forget(seat);
  has_newcomer_ = true;
}

void Replicator::settle(Subscriber& subscriber, link::Channel& channel) {
  link::Backlog& backlog = subscriber.backlog;
  channel.settle(&backlog);
  for (; backlog.owes(); backlog.pay(backlog.first_owed().end))
    sent_log_.note_lost(backlog.first_owed(), subscriber.seat);

  watching_hits_[subscriber.seat] = subscriber.watches_hits;
  reading_compact_[subscriber.seat] = subscriber.form == wire::Form::compact;
  // A spectator predicts nothing, so their round trip widens no view.
  const bool is_spectator = subscriber.seat >= vitals_.size();
  const link::Duration lead =
      is_spectator ? extra_lead : std::min(channel.acks.round_trip() + extra_lead, max_lead);
  viewers_.push_back({subscriber.seat,
                      static_cast<std::int32_t>(lead * world_.game.tick_rate / 1s) + 1,
                      player_in(world_, subscriber.focus)});
  oldest_in_flight_.push_back(backlog.lowest_unacknowledged(next_number_));
}

void Replicator::build_send_list(SendList& send_list) {
  // In a pause players join, and no events are noted.
  if (world_.pools.size() != pools_reserved_for_) reserve_for_pools();
  left_behind_.reset();
  interest_.place(world_, viewers_, bullets_.top_own_speed());
  send_list.form =
      (interest_.everyone() & ~reading_compact_).none() ? wire::Form::compact : wire::Form::plain;
  bullets_.set_form(world_, send_list.form, pending_.revisions);
  watching_hits_ &= interest_.everyone();
  sent_log_.take_lost(
      [this](const Subject& subject, const SeatSet& seats) { queue_again(subject, seats); });
  // First, since a new life in the same slot replaces the entry that says who was sent the old one.
  queue_events();
  list_changes();
  list_fields();
  if (std::exchange(has_newcomer_, false) || interest_.filters()) list_what_is_in_view();
  sort_listed();

  send_list.first_number = next_number_;
  send_list.up_to_date = interest_.filters() ? SeatSet{} : interest_.everyone();
  send_list.has_hits = send_list.has_fields = false;
  send_list.items.clear();
  send_list.items.reserve(most_items_);
  send_list.lacking.clear();
  send_list.lacking.reserve(most_items_);
  add_poses(send_list);
  add_events(send_list);
  for (const Listed& listed : listed_) add_thing(send_list, listed);
  next_number_ += send_list.items.size();
  listed_.clear();
  pending_.clear();
}

void Replicator::list(const Thing& thing, ReplicationState::Entry& entry, pool::Row last_seen) {
  if (!std::exchange(entry.is_listed, true)) listed_.push_back({thing, {entry.id}, last_seen});
}

void Replicator::list_as_changed(const Thing& thing, std::uint32_t id, pool::Row last_seen) {
  ReplicationState::Entry& entry = state_.open(thing);
  entry.id = id;
  entry.current.reset();
  entry.is_fresh = true;
  list(thing, entry, last_seen);
}

// A thing is only listed, so what is sent again is its state at that time.
void Replicator::queue_again(const Subject& subject, const SeatSet& seats) {
  if (const auto* timed = std::get_if<TimedEvent>(&subject)) {
    owed_.push_back({*timed, seats});
  } else if (const auto* thing = std::get_if<Thing>(&subject)) {
    ReplicationState::Entry* entry = state_.find(*thing);
    if (entry == nullptr) return;
    entry->current &= ~seats;
    list(*thing, *entry);
  } else if (const auto* exited = std::get_if<Exited>(&subject)) {
    ReplicationState::Entry* entry = state_.find(exited->thing);
    if (entry == nullptr) return;
    entry->holding |= seats;
    list(exited->thing, *entry);
  }
}

void Replicator::queue_events() {
  const auto ever_sent = [this](const Thing& thing) {
    const ReplicationState::Entry* entry = state_.find(thing);
    return entry != nullptr ? entry->ever_sent : SeatSet{};
  };
  for (const auto& [death, bullet, until] : pending_.deaths) {
    const Launch* launch = fresh_launch(death.id);
    owed_.push_back({{death, until},
                     launch != nullptr ? interest_in(*launch) : ever_sent(Thing::of(bullet)),
                     true});
  }
  for (const auto& [id, entity] : pending_.removals) {
    owed_.push_back({{wire::Removal{id}, world_.tick + removal_seconds * world_.game.tick_rate},
                     ever_sent(Thing::of(entity)),
                     true});
  }
  for (const Flash& flash : pending_.flashes) {
    owed_.push_back(
        {{flash, flash.tick + Flash::max_age_ticks + 1}, interest_.in_area(area_of(flash)), true});
  }
  for (const auto& [hit, area] : pending_.hits) {
    owed_.push_back({{hit, hit.tick + HitReport::max_age_ticks + 1},
                     watching_hits_ & interest_.in_area(area),
                     true});
  }
}

void Replicator::list_changes() {
  for (wire::Vitals& known : vitals_) {
    const wire::Vitals vitals = vitals_of(world_, known.seat);
    if (std::exchange(known, vitals) != vitals)
      list_as_changed(Thing::of(vitals.seat), vitals.seat);
  }
  for (const sim::EntityRef& entity : pending_.changes) {
    if (const sim::Entity found = world_.find(entity))
      list_as_changed(Thing::of(entity), found.id().value);
  }
  for (const auto& [launch, bullet] : pending_.launches) {
    if (const auto row = sim::find_row(world_, bullet)) {
      list_as_changed(Thing::of(bullet), launch.id.value, row->row());
    } else {
      listed_.push_back({Thing::of(bullet), launch.id});
    }
  }
  for (const sim::BulletRef bullet : pending_.revisions) {
    if (const auto* life = sim::find_bullet(world_, bullet))
      list_as_changed(Thing::of(bullet), life->launch.id.value);
  }
}

void Replicator::list_fields() {
  for (const auto& [thing, entity, has_changed] : fields_.update(world_, entities_)) {
    if (has_changed) list_as_changed(thing, thing.handle.slot);
    ReplicationState::Entry& entry = *state_.find(thing);
    const SeatSet lacking = lookup().audience_of(thing, entity) & ~entry.current;
    if (lacking.none()) continue;
    const SeatSet interested = lookup().interested_in(thing, entity);
    if ((lacking & interested).any()) list(thing, entry);
    if (!entity || entity.seat()) continue;

    // Whoever gets a field must hear of its entity's end, and whoever goes without it must drop the
    // entity.
    const Thing whole = Thing::of(entity.ref());
    ReplicationState::Entry& of_entity = *state_.find(whole);
    of_entity.ever_sent |= interested;
    const SeatSet misled = lacking & ~interested & of_entity.current;
    of_entity.current &= ~misled;
    if (misled.any()) list(whole, of_entity);
  }
}

void Replicator::list_what_is_in_view() {
  const auto list_if_lacked = [this](const Thing& thing, const SeatSet& interested) {
    ReplicationState::Entry* entry = interested.any() ? state_.find(thing) : nullptr;
    if (entry != nullptr && (interested & ~entry->current).any()) list(thing, *entry);
  };
  for (const wire::Vitals& vitals : vitals_)
    list_if_lacked(Thing::of(vitals.seat), interest_.everyone());
  for (const auto& pool : world_.non_players()) {
    pool->for_each([&](sim::Entity entity) {
      list_if_lacked(Thing::of(entity.ref()), interest_.in_entity(kinematics_of(entity)));
    });
  }
  find_bullets_in_view(
      world_, interest_, cache_, state_, [this](std::span<const VisibleBullet> all) {
        for (const auto& [bullet, interested] : all) {
          ReplicationState::Entry* entry = state_.find(Thing::of(bullet));
          if (entry == nullptr) continue;
          if ((interested & ~entry->current).any()) {
            list(Thing::of(bullet), *entry, bullet.last_seen);
          } else if (interest_.filters()) {
            cache_.note(bullet, entry->current);  // The bullet is the same one, in another row.
          }
        }
      });
}

// Pellets and short launches are cheap only in the order of their ids.
void Replicator::sort_listed() {
  const auto unsorted = std::ranges::is_sorted_until(listed_, std::less());
  if (unsorted == listed_.end()) return;
  boost::sort::pdqsort_branchless(unsorted, listed_.end());
  spare_list_.clear();
  std::merge(listed_.begin(), unsorted, unsorted, listed_.end(), std::back_inserter(spare_list_));
  listed_.swap(spare_list_);
}

void Replicator::add_poses(SendList& send_list) const {
  const std::int32_t repeat_ticks =
      snapshots_with_teleport * world_.game.tick_rate / network_.snapshot_rate;
  for (const auto& player : world_.seats) {
    if (!player) continue;
    wire::Pose& pose = send_list.poses[player->seat] = pose_of(world_, *player);
    pose.ticks_since_teleport = teleports_[player->seat].age_at(world_.tick, repeat_ticks);
    const Kinematics kinematics = kinematics_of(world_.entity_of(*player));
    send_list.add(interest_.in_entity(kinematics),
                  {.record = pose, .kinematics = kinematics, .is_fresh = true});
  }
}

void Replicator::add_events(SendList& send_list) {
  for (const auto& [timed, seats, is_fresh] : owed_) {
    if (world_.tick >= timed.until) {
      if (std::holds_alternative<wire::Removal>(timed.event)) left_behind_ |= seats;
      continue;
    }
    send_list.has_hits |= std::holds_alternative<HitReport>(timed.event);
    const auto record = std::visit([](const auto& event) { return Record(event); }, timed.event);
    send_list.add(seats & interest_.everyone(), {.record = record,
                                                 .subject = timed,
                                                 .is_fresh = is_fresh,
                                                 .already_knew = is_fresh ? SeatSet{} : seats});
  }
  owed_.clear();
}

void Replicator::add_thing(SendList& send_list, const Listed& listed) {
  const auto& [thing, id, last_seen] = listed;
  const bool is_bullet = thing.type == Thing::Type::bullet;
  const auto found = lookup().find(thing, last_seen);
  if (!found) {
    // A bullet that hits at point-blank range is seen all the same.
    const Launch* launch = is_bullet ? fresh_launch(id) : nullptr;
    if (launch != nullptr)
      send_list.add(interest_in(*launch),
                    {.record = bullets_.record_of(*launch), .is_fresh = true});
    return;
  }

  ReplicationState::Entry& entry = *state_.find(thing);
  entry.is_listed = false;
  if (is_bullet && interest_.filters())
    cache_.note({thing.pool_index, thing.handle, found->row}, entry.current | found->interested);
  const SeatSet stale = interest_.everyone() & ~entry.current;
  send_list.add(stale & found->interested, {found->record,
                                            thing,
                                            found->kinematics,
                                            std::exchange(entry.is_fresh, false),
                                            entry.ever_sent,
                                            {},
                                            found->plan});
  if (thing.type == Thing::Type::field) {
    send_list.has_fields = true;
  } else if (const SeatSet misled = stale & entry.holding & ~found->interested; misled.any()) {
    const Record exit = is_bullet ? Record(wire::BulletExit{id}) : wire::EntityExit{{id.value}};
    send_list.add(misled, {.record = exit, .subject = Exited{thing}});
  }
}

const Launch* Replicator::fresh_launch(LifeId id) const {
  if (pending_.launches.empty()) return nullptr;
  // Pending launches have consecutive ids.
  const auto at = static_cast<std::uint32_t>(id - pending_.launches.front().launch.id);
  return at < pending_.launches.size() ? &pending_.launches[at].launch : nullptr;
}

SeatSet Replicator::interest_in(const Launch& launch) const {
  const Motion& motion = world_.game.bullets[launch.kind].ballistics.phases[0];
  return interest_.in_area(Box::around(launch.origin, launch.origin,
                                       motion.radius + motion.speed * (world_.tick - launch.tick)));
}

void Replicator::close(const SendList& send_list, std::vector<sim::Deferral>& deferrals) {
  deferrals.clear();
  deferrals.reserve(sim::bullet_capacity(world_));
  for (std::size_t at = 0; at < send_list.items.size(); ++at)
    note_sent(send_list.items[at], send_list.recipients(at), deferrals);

  const auto give_up = [this](const Subject& subject, SeatSet seats, ItemNumber number) {
    for (std::size_t at = 0; at < viewers_.size(); ++at) {
      if (number < oldest_in_flight_[at]) seats.reset(viewers_[at].seat);
    }
    if (seats.any()) queue_again(subject, seats);
  };
  sent_log_.settle_below(oldest_in_flight_.empty() ? next_number_
                                                   : std::ranges::min(oldest_in_flight_));
  for (std::size_t at = 0; at < send_list.items.size(); ++at) {
    const Item& item = send_list.items[at];
    const SeatSet recipients = send_list.recipients(at);
    if (recipients.none() || std::holds_alternative<std::monostate>(item.subject)) continue;
    if (sent_log_.is_full()) sent_log_.give_up_oldest(give_up);
    sent_log_.add(send_list.first_number + at, recipients, item.subject);
  }
  viewers_.clear();
  oldest_in_flight_.clear();
}

void Replicator::note_sent(const Item& item, const SeatSet& recipients,
                           std::vector<sim::Deferral>& deferrals) {
  if (const auto* thing = std::get_if<Thing>(&item.subject)) {
    ReplicationState::Entry& entry = *state_.find(*thing);
    entry.current |= recipients;
    entry.holding |= recipients;
    entry.ever_sent |= recipients;
    const SeatSet unwarned = item.left_out & ~entry.ever_sent & players_seats_;
    if (thing->type == Thing::Type::bullet && unwarned.any())
      deferrals.push_back({{entry.id}, unwarned});
  } else if (const auto* exited = std::get_if<Exited>(&item.subject)) {
    state_.find(exited->thing)->holding &= ~recipients;
  }
  if (item.left_out.any()) queue_again(item.subject, item.left_out);
}

}  // namespace volley::replication
