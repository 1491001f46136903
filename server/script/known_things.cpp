#include "server/script/known_things.hpp"

namespace volley::script {
namespace {

// Bullets and entities count their generations apart, and players go by seat.
enum class Family : std::uint8_t { bullet, entity, player };
constexpr Key families = 3;

Key key_in(Family family, std::uint32_t number) {
  return number * families + static_cast<Key>(family);
}

}  // namespace

Key KnownThings::key_of(const sim::ThingRef& thing) {
  if (const auto* bullet = std::get_if<sim::BulletRef>(&thing))
    return key_in(Family::bullet, bullet->handle.generation);
  const auto& entity = std::get<sim::EntityRef>(thing);
  return entity.seat ? key_of(*entity.seat) : key_in(Family::entity, entity.handle.generation);
}

Key KnownThings::key_of(Seat seat) { return key_in(Family::player, seat); }

std::optional<Seat> KnownThings::seat_of(Key key) {
  if (key % families != static_cast<Key>(Family::player)) return std::nullopt;
  return static_cast<Seat>(key / families);
}

Key KnownThings::introduce(const sim::ThingRef& thing) {
  const Key key = key_of(thing);
  if (!seat_of(key)) known_.try_emplace(key, Known{thing}).first->second.is_shown = true;
  return key;
}

std::optional<sim::ThingRef> KnownThings::find(Key key) const {
  const auto found = known_.find(key);
  return found != known_.end() ? std::optional(found->second.thing) : std::nullopt;
}

std::int64_t KnownThings::assign_id(Key key) {
  if (const std::optional<Seat> seat = seat_of(key)) return player_ids_[*seat].emplace(++last_id_);
  std::optional<std::int64_t>& id = known_.at(key).id;
  return id ? *id : id.emplace(++last_id_);
}

void KnownThings::reserve_id(const sim::ThingRef& thing) {
  Known& known =
      known_.try_emplace(key_of(thing), Known{.thing = thing, .is_shown = false}).first->second;
  if (!known.id) known.id = ++last_id_;
}

std::optional<std::int64_t> KnownThings::id_of(Key key) const {
  if (const std::optional<Seat> seat = seat_of(key)) return player_ids_[*seat];
  const auto found = known_.find(key);
  return found != known_.end() ? found->second.id : std::nullopt;
}

void KnownThings::clear() {
  known_.clear();
  changes.clear();
}

void KnownThings::note_ending(const sim::ThingRef& thing, Vec position) {
  const auto found = known_.find(key_of(thing));
  if (found == known_.end()) return;
  if (found->second.is_shown) changes.push_back({found->first, position});
  known_.erase(found);
}

}  // namespace volley::script
