#include "server/replication/reckoning/fields.hpp"

#include "server/sim/entities/parts/fields.hpp"
#include "server/sim/entities/parts/ownership.hpp"

namespace volley::replication {
namespace {

std::uint32_t built_in_value(const sim::World& world, sim::Entity entity, BuiltInField field) {
  const sim::EntityKind& kind = entity.kind();
  const auto unless_usual = [](auto value, auto usual) {
    return value != usual ? static_cast<std::uint32_t>(value) : 0;
  };
  const auto packed = [](Allegiance allegiance) { return allegiance.side | allegiance.team << 8; };
  switch (field) {
    case BuiltInField::player_class: return entity.pool().kind_index() - world.game.first_class();
    case BuiltInField::radius:
      return unless_usual(world.build_of(entity).radius.raw, kind.radius.raw);
    case BuiltInField::full_health:
      return unless_usual(world.build_of(entity).full_health, kind.full_health);
    case BuiltInField::hard_cap: {
      const sim::BulletPool& bullets =
          world.pools[sim::parts::Ownership::pool_of(world, entity)]->bullets;
      const std::uint32_t cap = bullets.caps().hard_cap();
      return unless_usual(cap == 0 ? UINT32_MAX : cap, world.game.session_pool.hard_cap);
    }
    case BuiltInField::owner:
      return static_cast<Seat>(sim::parts::Ownership::owner_of(entity).value_or(no_seat) + 1);
    case BuiltInField::allegiance: break;
  }
  return unless_usual(packed(entity.allegiance()), packed(kind.allegiance));
}

}  // namespace

FieldReckoning::FieldReckoning(const sim::Game& game) {
  for (std::size_t index = 0; index < game.entities.size(); ++index) {
    const sim::EntityKind& kind = game.entities[index];
    const auto add = [&](auto slot, bool is_owners = false) {
      const std::size_t capacity = kind.is_player ? game.max_players : kind.pool.hard_cap;
      beliefs_.reserve(channels_.size(), capacity);
      channels_.push_back({static_cast<sim::KindIndex>(index), static_cast<std::uint8_t>(slot),
                           is_owners, capacity});
    };
    for (std::size_t slot = 0; slot < kind.fields.size(); ++slot)
      add(slot, kind.fields[slot].is_owners);
    if (index == game.first_class()) {
      add(BuiltInField::hard_cap, true);
      for (const auto field :
           {BuiltInField::player_class, BuiltInField::radius, BuiltInField::full_health})
        add(field);
    } else if (kind.preset == sim::Preset::entity) {
      for (const auto field : {BuiltInField::owner, BuiltInField::allegiance}) add(field);
    }
  }
  std::size_t most = 0;
  for (const Channel& channel : channels_) most += channel.capacity;
  told_.reserve(most);
}

std::span<const FieldReckoning::Told> FieldReckoning::update(const sim::World& world,
                                                             const EntityReckoning& entities) {
  told_.clear();
  for (std::uint32_t channel = 0; channel < channels_.size(); ++channel) {
    sim::EntityPool& pool = *world.entities[channels_[channel].kind];
    if (!pool.kind().is_player) {
      pool.for_each([&](sim::Entity entity) {
        if (entities.knows(entity))
          follow(world, {Thing::Type::field, channel, entity.handle()}, entity);
      });
      continue;
    }
    for (std::size_t seat = 0; seat < world.seats.size(); ++seat) {
      const sim::Player* player = world.player(static_cast<Seat>(seat));
      follow(world, {Thing::Type::field, channel, Thing::of(static_cast<Seat>(seat)).handle},
             player != nullptr ? world.entity_of(*player) : sim::Entity());
    }
  }
  return told_;
}

// The fields of a class that the seat does not have are at their defaults, so none shows a later
// player anything.
void FieldReckoning::follow(const sim::World& world, const Thing& thing, sim::Entity entity) {
  const Channel& channel = channels_[thing.pool_index];
  const bool is_told = beliefs_.find(thing.pool_index, thing.handle) != nullptr;
  if (channel.slot >= max_fields) {
    const std::uint32_t number =
        entity ? built_in_value(world, entity, static_cast<BuiltInField>(channel.slot)) : 0;
    if (is_told || number != 0) note(thing, entity, FieldValue(static_cast<double>(number)));
    return;
  }
  const FieldValue& initial = world.game.entities[channel.kind].fields[channel.slot].initial;
  const bool has_field = entity && entity.pool().kind_index() == channel.kind;
  const FieldValue& value = has_field ? sim::parts::Fields::of(entity)[channel.slot] : initial;
  if (is_told || value != initial) note(thing, entity, value);
}

void FieldReckoning::note(const Thing& thing, sim::Entity entity, const FieldValue& value) {
  const bool is_new = beliefs_.find(thing.pool_index, thing.handle) == nullptr;
  const bool has_changed =
      std::exchange(beliefs_.open(thing.pool_index, thing.handle).value, value) != value;
  told_.push_back({thing, entity, is_new || has_changed});
}

wire::Field FieldReckoning::record_of(const sim::World& world, const Thing& thing) const {
  const Channel& channel = channels_[thing.pool_index];
  const sim::KindIndex first_class = world.game.first_class();
  const wire::FieldKey key =
      channel.kind >= first_class
          ? wire::FieldKey::of(static_cast<Seat>(thing.handle.slot), channel.slot,
                               channel.kind - first_class)
          : wire::FieldKey::of(world.entities[channel.kind]->at(thing.handle).id(), channel.slot);
  return {key, beliefs_.find(thing.pool_index, thing.handle)->value.bytes()};
}

}  // namespace volley::replication
