// The compact form of the records about players and entities, and about what happens to them.
#pragma once

#include "protocol/wire/compact_values.hpp"

namespace volley::wire {

template <class Stream>
class BodyCoder : ValueCoder<Stream> {
  using Values = ValueCoder<Stream>;
  using Values::bits, Values::flag, Values::maybe, Values::number, Values::offset, Values::usually;
  using Values::context, Values::game, Values::last, Values::stream;

 public:
  explicit BodyCoder(const Values& values) : Values(values) {}

  void code(Pose& pose, Section section) {
    seat(pose.seat);
    const bool is_valid = pose.seat < game.seats && last.poses < context.poses.size();
    stream.require(is_valid);
    if (!is_valid) return;
    Values::place(pose.position);
    Values::step(pose.step);
    bits(pose.facing, 8);
    if (section.has_suffix) teleport(pose.ticks_since_teleport);
    context.pose_places[pose.seat] = static_cast<std::uint8_t>(last.poses);
    context.poses[last.poses++] = pose;
  }

  void code(Vitals& vitals, Section /*section*/) {
    bits(vitals.seat, game.seat_bits);
    vitals.occupied = flag(vitals.occupied);
    vitals.invulnerable = flag(vitals.invulnerable);
    vitals.is_dashing = flag(vitals.is_dashing);
    number(vitals.team, 0, max_teams - 1);
    number(vitals.health, 7);
    number(vitals.kills, 3);
    number(vitals.deaths, 1);
  }

  void code(EntityState& entity, Section section) {
    id(entity.id);
    usually(entity.kind, last.entity_kind, game.entity_kind_bits);
    stream.require(entity.kind < game.entity_kinds.size());
    if (entity.kind >= game.entity_kinds.size()) return;
    last.entity_kind = entity.kind;
    const GameLayout::EntityKind& kind = game.entity_kinds[entity.kind];
    // Only a stationary entity's state gets older than the limit, and then its age does not matter.
    Values::age(entity.tick, 1, EntityState::max_age_ticks);
    motion(entity, drift_speed(kind.speed));
    if (flag(entity.health == kind.full_health)) {
      entity.health = kind.full_health;
    } else {
      bits(entity.health,
           flag(entity.health < kind.full_health) ? bits_to_count(kind.full_health) : 16);
    }
    usually(entity.facing, facing_of(entity.heading), 8);
    if (section.has_suffix) teleport(entity.ticks_since_teleport);
  }

  void code(Removal& removal, Section /*section*/) {
    last.removal +=
        offset(static_cast<std::int32_t>(removal.id.value - last.removal), last.removal_gaps);
    removal.id = {last.removal};
  }

  void code(EntityExit& exit, Section /*section*/) { id(exit.id); }

  void code(Flash& flash, Section /*section*/) {
    Values::age(flash.tick, 1, Flash::max_age_ticks);
    number(flash.number, 1);
    bits(flash.kind, game.bullet_kind_bits);
    Values::place(flash.from);
    if (flag(flash.shape == Flash::Shape::blast)) {
      flash.shape = Flash::Shape::blast;
      Values::coordinate(flash.to.x, 16);
    } else {
      flash.shape = Flash::Shape::beam;
      Values::place(flash.to);
    }
  }

  void code(HitReport& hit, Section /*section*/) {
    Values::age(hit.tick, 1, HitReport::max_age_ticks);
    number(hit.number, 1, HitReport::max_in_a_tick - 1);
    hit.is_on_player = flag(hit.is_on_player);
    hit.is_fatal = flag(hit.is_fatal);
    number(hit.target, hit.is_on_player ? game.seat_bits : 10);
    number(hit.by.damage, 4);
    if (flag(hit.by.id != EntityId{})) number(hit.by.id.value, 10);
    maybe(hit.by.kind, game.entity_kind_bits);
    maybe(hit.by.seat, game.seat_bits);
    maybe(hit.by.bullet, game.bullet_kind_bits);
  }

  /// A reader appends the value to `values`, which must have room for it.
  void code(Field& field, std::string& values) {
    FieldKey& key = field.key;
    key.subject = last.subject += offset(static_cast<std::int32_t>(key.subject - last.subject), 3);
    number(key.family, 0);
    number(key.slot, 2);
    std::size_t size = field.value.size();
    number(size, 1, FieldValue::max_bytes);
    for (std::size_t at = 0; at < size; ++at) {
      const auto byte = static_cast<char>(
          stream.bits(Stream::is_reading ? 0 : static_cast<std::uint8_t>(field.value[at]), 8));
      if (Stream::is_reading) values.push_back(byte);
    }
    if (Stream::is_reading) field.value = std::string_view(values).substr(values.size() - size);
  }

 private:
  // The first may be the client's own. The rest count on from seat 0, round the room.
  void seat(Seat& posed) {
    if (last.poses == 0) {
      usually(posed, 0, game.seat_bits);
      last.next_seat = posed == 0 ? 1 : 0;
      last.seat_gaps = {posed == 0 ? 0 : game.seat_bits / 2};
      return;
    }
    const auto seats = static_cast<std::uint32_t>(game.seats);
    const std::uint32_t ahead =
        posed >= last.next_seat ? posed - last.next_seat : posed + seats - last.next_seat;
    posed = static_cast<Seat>((last.next_seat + Values::gap(ahead, last.seat_gaps)) % seats);
    last.next_seat = posed + 1U;
  }

  // States and exits come in the order of their ids, or they cost more.
  void id(EntityId& entity) {
    if (last.entity) {
      entity = {last.entity->value + 1 +
                Values::gap(entity.value - last.entity->value - 1, last.entity_gaps)};
    } else {
      number(entity.value, 8);
    }
    last.entity = entity;
  }

  void teleport(std::optional<std::uint8_t>& ticks_since) {
    std::uint8_t ticks = ticks_since.value_or(0);
    number(ticks, 3);
    ticks_since = ticks;
  }

  void motion(EntityState& entity, Fixed usual_speed) {
    const std::int32_t fine_place = (entity.origin.x.raw | entity.origin.y.raw) &
                                    ((1 << (game.arena.lattice_shift() + game.coarse_bits)) - 1);
    const bool is_coarse = flag(
        fine_place == 0 && entity.heading == EntityState::nearest_heading(
                                                 entity.heading, EntityState::coarse_heading_bits));
    Values::place(entity.origin, is_coarse ? game.coarse_bits : 0);
    const int heading_bits =
        is_coarse ? EntityState::coarse_heading_bits : EntityState::heading_bits;
    entity.heading =
        Angle::wrapped(stream.bits(entity.heading.raw >> (16 - heading_bits), heading_bits)
                       << (16 - heading_bits));
    if (flag(entity.speed == usual_speed)) {
      entity.speed = usual_speed;
    } else if (flag(entity.speed < usual_speed)) {
      std::int32_t steps = entity.speed.raw >> drift_speed_shift;
      bits(steps, bits_to_count(usual_speed.raw >> drift_speed_shift));
      entity.speed = {steps << drift_speed_shift};
    } else {
      Values::speed(entity.speed);
    }
  }
};

}  // namespace volley::wire
