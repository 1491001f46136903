#include "protocol/wire/codec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "protocol/motion/allegiance.hpp"
#include "protocol/wire/bits.hpp"
#include "protocol/wire/own.hpp"
#include "protocol/wire/packets.hpp"

namespace volley::wire {
namespace {

constexpr int short_age_bits = 2;
constexpr int death_age_bits = 11;
constexpr int max_short_kind_bits = 5;
constexpr int medium_age_bits = 8;
constexpr int id_offset_bits = 20;
constexpr int age_bits = 12;
constexpr int bounce_bits = 6;
constexpr int speed_bits = 14;
constexpr int entity_age_bits = 8;
constexpr int heading_shift = 16 - EntityState::heading_bits;
constexpr int flash_age_bits = 7;
constexpr int team_bits = 4;
constexpr int hit_number_bits = 10;
static_assert(HitReport::max_in_a_tick == 1 << hit_number_bits);

bool fits(std::int32_t value, int bits) { return value >= 0 && value < 1 << bits; }

std::uint32_t pack_id_and_age(LifeId id, Tick tick, Frame frame) {
  return Bits()
      .put_signed(id - frame.id_base, id_offset_bits)
      .put(frame.tick - tick, age_bits)
      .packed();
}

std::pair<LifeId, Tick> unpack_id_and_age(std::uint32_t packed, Frame frame) {
  Bits bits(packed);
  const std::int32_t offset = bits.take_signed(id_offset_bits);
  return {frame.id_base + offset, frame.tick - bits.take(age_bits)};
}

}  // namespace

Launch Run::at(int index) const {
  Launch launch = first;
  launch.id = first.id + index;
  launch.pellet = static_cast<std::uint8_t>(first.pellet + index);
  if (first.fan.pellets > 1) launch.angle = first.fan.angle_of(launch.pellet);
  return launch;
}

Codec::Codec(GameLayout game)
    : game_(std::move(game)),
      seat_bits_(bits_to_count(game_.seats)),
      kind_bits_(bits_to_count(game_.bullets.size())),
      short_kind_bits_(std::min(kind_bits_, max_short_kind_bits)),
      gap_bits_(15 - short_age_bits - seat_bits_ - short_kind_bits_),
      owner_bits_(bits_to_count(game_.seats + 1)),
      medium_id_bits_(32 - medium_age_bits - owner_bits_ - kind_bits_) {}

Vec Codec::from_lattice(std::int32_t x, std::int32_t y) const {
  return {{x << game_.arena.lattice_shift()}, {y << game_.arena.lattice_shift()}};
}

std::int32_t Codec::to_lattice(Fixed length) const {
  return length.raw >> game_.arena.lattice_shift();
}

std::uint16_t Codec::coordinate(Fixed length) const {
  return static_cast<std::uint16_t>(to_lattice(length));
}

fb::Pose Codec::pack(const Pose& pose) const {
  const std::int32_t step_x = to_lattice(pose.step.x);
  const std::int32_t step_y = to_lattice(pose.step.y);
  const bool step_fits = std::in_range<std::int8_t>(step_x) && std::in_range<std::int8_t>(step_y);
  return {coordinate(pose.position.x),
          coordinate(pose.position.y),
          static_cast<std::int8_t>(step_fits ? step_x : 0),
          static_cast<std::int8_t>(step_fits ? step_y : 0),
          pose.seat,
          pose.facing};
}

Pose Codec::unpack(const fb::Pose& pose) const {
  return {.seat = pose.seat(),
          .position = from_lattice(pose.x(), pose.y()),
          .step = from_lattice(pose.step_x(), pose.step_y()),
          .facing = pose.facing()};
}

fb::FullLaunch Codec::pack(const Launch& launch, Frame frame) const {
  return {pack_id_and_age(launch.id, launch.tick, frame),
          coordinate(launch.origin.x),
          coordinate(launch.origin.y),
          launch.angle.raw,
          launch.kind,
          launch.seat};
}

Launch Codec::unpack(const fb::FullLaunch& launch, Frame frame) const {
  const auto [id, tick] = unpack_id_and_age(launch.id_and_age(), frame);
  return {.id = id,
          .tick = tick,
          .origin = from_lattice(launch.x(), launch.y()),
          .angle = {launch.angle()},
          .kind = launch.kind(),
          .seat = launch.seat()};
}

PackedLaunch Codec::pack_short(const Launch& launch, const Pose* shooter, Tick now) const {
  PackedLaunch out{.id = launch.id, .seat = launch.seat};
  const std::int32_t age = now - launch.tick;
  if (Run::suits(launch) || !fits(age, medium_age_bits) || !fits(launch.kind, kind_bits_) ||
      (launch.seat >= game_.seats && launch.seat != no_seat)) {
    return out;
  }
  Bits medium;
  medium.put(age, medium_age_bits).put(static_cast<Seat>(launch.seat + 1), owner_bits_);
  medium.put(launch.kind, kind_bits_);
  out.has_medium = true;
  out.medium = {coordinate(launch.origin.x), coordinate(launch.origin.y), launch.angle.raw,
                medium.packed<std::uint16_t>(), static_cast<std::uint16_t>(medium.packed() >> 16)};

  if (shooter == nullptr || !fits(age, short_age_bits) || !fits(launch.kind, short_kind_bits_))
    return out;
  const Pose received = unpack(pack(*shooter));
  if (launch.origin != received.position - received.step * age) return out;
  Bits brief;
  brief.put(false, 1).put(launch.angle.raw, 16).put(age, short_age_bits);
  out.has_brief = true;
  out.brief = {brief.put(launch.seat, seat_bits_).put(launch.kind, short_kind_bits_).packed()};
  return out;
}

fb::MediumLaunch Codec::pack(const PackedLaunch& launch, Frame frame) const {
  const fb::MediumLaunch& rest = launch.medium;
  Bits bits;
  bits.put(rest.low_bits() | std::uint32_t{rest.high_bits()} << 16, 32 - medium_id_bits_);
  bits.put_signed(launch.id - frame.id_base, medium_id_bits_);
  return {rest.x(), rest.y(), rest.angle(), bits.packed<std::uint16_t>(),
          static_cast<std::uint16_t>(bits.packed() >> 16)};
}

Launch Codec::unpack(const fb::MediumLaunch& launch, Frame frame) const {
  Bits bits(Bits().put(launch.low_bits(), 16).put(launch.high_bits(), 16).packed());
  Launch out{.origin = from_lattice(launch.x(), launch.y()), .angle = {launch.angle()}};
  out.tick = frame.tick - bits.take(medium_age_bits);
  out.seat = static_cast<Seat>(bits.take(owner_bits_) - 1);
  out.kind = bits.take<BulletKindIndex>(kind_bits_);
  out.id = frame.id_base + bits.take_signed(medium_id_bits_);
  return out;
}

bool Codec::unpack_briefs(const fb::ServerPacket& packet, Frame frame, Snapshot& out) const {
  std::array<const Pose*, UINT8_MAX + 1> pose_of{};
  for (const Pose& pose : out.poses) pose_of[pose.seat] = &pose;

  LifeId next_id = frame.id_base;
  for (const fb::Brief& brief : items(packet.briefs())) {
    Bits bits(brief.bits());
    if (const bool is_death = bits.take<bool>(1); is_death) {
      const LifeId id = frame.id_base + bits.take_signed(id_offset_bits);
      out.deaths.push_back({.id = id, .tick = frame.tick - bits.take(death_age_bits)});
      continue;
    }
    const Angle angle{bits.take<std::uint16_t>(16)};
    const std::int32_t age = bits.take(short_age_bits);
    const Pose* shooter = pose_of[bits.take(seat_bits_)];
    const auto kind = bits.take<BulletKindIndex>(short_kind_bits_);
    if (shooter == nullptr) return false;
    out.launches.push_back({.id = next_id + bits.packed<std::int32_t>(),
                            .tick = frame.tick - age,
                            .origin = shooter->position - shooter->step * age,
                            .angle = angle,
                            .kind = kind,
                            .seat = shooter->seat});
    next_id = out.launches.back().id + 1;
  }
  return true;
}

fb::Shot Codec::pack(const Run& run, Frame frame) const {
  Launch start = run.first;
  const Fan& fan = start.fan;
  if (fan.pellets > 1) start.angle = fan.first;
  return {pack(start, frame), fan.arc.raw,  fan.jitter, fan.seed,
          fan.pellets,        start.pellet, run.count,  start.reach};
}

bool Codec::unpack_shots(const fb::ServerPacket& packet, Frame frame, Snapshot& out) const {
  for (const fb::Shot& shot : items(packet.shots())) {
    if (shot.first_pellet() + shot.count() > shot.pellets()) return false;
    Run run{.first = unpack(shot.launch(), frame), .count = shot.count()};
    run.first.reach = shot.reach();
    run.first.pellet = shot.first_pellet();
    if (shot.pellets() > 1) {
      run.first.fan = {run.first.angle, {shot.arc()}, shot.jitter(), shot.seed(), shot.pellets()};
    }
    for (int index = 0; index < run.count; ++index) out.launches.push_back(run.at(index));
  }
  return true;
}

bool Codec::is_attached(const Revision& revision) const {
  if (revision.kind >= game_.bullets.size()) return false;
  const Ballistics& ballistics = game_.bullets[revision.kind];
  return volley::is_attached(
      ballistics.phases[ballistics.phase_at(revision.course.clock)].movement);
}

fb::Revision Codec::pack(const Revision& revision, Frame frame) const {
  const Course& course = revision.course;
  const auto anchor = static_cast<std::int32_t>(course.anchor.value);
  const Vec place = is_attached(revision)
                        ? from_lattice(anchor & UINT16_MAX, anchor >> 16 & UINT16_MAX)
                        : course.origin;
  Bits bits;
  bits.put(course.clock, age_bits).put(course.bounces, bounce_bits);
  bits.put(
      course.is_at_rest ? resting_speed_steps : drift_speed(course.speed).raw >> drift_speed_shift,
      speed_bits);
  return {pack(Launch{revision.id, course.tick, place, course.angle, revision.kind, revision.seat},
               frame),
          bits.packed()};
}

Revision Codec::unpack(const fb::Revision& revision, Frame frame) const {
  const Launch start = unpack(revision.start(), frame);
  Revision out{.id = start.id,
               .course = {.tick = start.tick, .angle = start.angle},
               .kind = start.kind,
               .seat = start.seat};
  Bits bits(revision.bits());
  out.course.clock = bits.take<std::uint16_t>(age_bits);
  out.course.bounces = bits.take<std::uint8_t>(bounce_bits);
  const std::int32_t speed = bits.take(speed_bits);
  out.course.is_at_rest = speed == resting_speed_steps;
  out.course.speed = {out.course.is_at_rest ? 0 : speed << drift_speed_shift};
  if (is_attached(out)) {
    out.course.anchor = {
        Bits().put(revision.start().x(), 16).put(revision.start().y(), 16).packed()};
  } else {
    out.course.origin = start.origin;
  }
  return out;
}

fb::Entity Codec::pack(const EntityState& entity, Frame frame) const {
  // Only a stationary entity's state gets older than the limit, and then its age does not matter.
  const std::int32_t age = std::clamp(frame.tick - entity.tick, 0, EntityState::max_age_ticks);
  Bits bits;
  bits.put(age, entity_age_bits)
      .put(entity.heading.raw >> heading_shift, EntityState::heading_bits);
  bits.put(entity.speed.raw >> drift_speed_shift, speed_bits);
  return {entity.id.value,
          coordinate(entity.origin.x),
          coordinate(entity.origin.y),
          bits.packed(),
          entity.health,
          entity.kind,
          entity.facing};
}

EntityState Codec::unpack(const fb::Entity& entity, Frame frame) const {
  Bits bits(entity.bits());
  const Tick tick = frame.tick - bits.take(entity_age_bits);
  const Angle heading = Angle::wrapped(bits.take(EntityState::heading_bits) << heading_shift);
  return {.id = {entity.id()},
          .tick = tick,
          .origin = from_lattice(entity.x(), entity.y()),
          .speed = {bits.take(speed_bits) << drift_speed_shift},
          .heading = heading,
          .health = entity.health(),
          .kind = entity.kind(),
          .facing = entity.facing()};
}

fb::Flash Codec::pack(const Flash& flash, Frame frame) const {
  Bits bits;
  bits.put(frame.tick - flash.tick, flash_age_bits).put(flash.shape == Flash::Shape::blast, 1);
  return {coordinate(flash.from.x),
          coordinate(flash.from.y),
          coordinate(flash.to.x),
          coordinate(flash.to.y),
          flash.number,
          flash.kind,
          bits.packed<std::uint8_t>()};
}

Flash Codec::unpack(const fb::Flash& flash, Frame frame) const {
  Bits bits(flash.bits());
  return {.tick = frame.tick - bits.take(flash_age_bits),
          .from = from_lattice(flash.x(), flash.y()),
          .to = from_lattice(flash.x2(), flash.y2()),
          .number = flash.number(),
          .kind = flash.kind(),
          .shape = bits.take<bool>(1) ? Flash::Shape::blast : Flash::Shape::beam};
}

fb::Brief Codec::pack(const Death& death, Frame frame) {
  const std::int32_t age = std::min(frame.tick - death.tick, (1 << death_age_bits) - 1);
  Bits bits;
  bits.put(true, 1).put_signed(death.id - frame.id_base, id_offset_bits).put(age, death_age_bits);
  return {bits.packed()};
}

fb::Removal Codec::pack(const Removal& removal, Frame /*frame*/) { return {removal.id.value}; }

Removal Codec::unpack(const fb::Removal& removal, Frame /*frame*/) { return {{removal.id()}}; }

fb::BulletExit Codec::pack(const BulletExit& exit, Frame frame) {
  return {exit.id - frame.id_base};
}

fb::Removal Codec::pack(const EntityExit& exit, Frame frame) {
  return pack(Removal{exit.id}, frame);
}

fb::Vitals Codec::pack(const Vitals& vitals, Frame /*frame*/) {
  Bits bits;
  bits.put(vitals.occupied, 1)
      .put(vitals.invulnerable, 1)
      .put(vitals.is_dashing, 2)
      .put(vitals.team, team_bits);
  return {vitals.seat, bits.packed<std::uint8_t>(), vitals.health, vitals.kills, vitals.deaths};
}

Vitals Codec::unpack(const fb::Vitals& vitals, Frame /*frame*/) {
  Bits bits(vitals.bits());
  Vitals out{vitals.seat(), bits.take<bool>(1), vitals.health(), vitals.kills(), vitals.deaths()};
  out.invulnerable = bits.take<bool>(1);
  out.is_dashing = (bits.take(2) & 1) != 0;
  out.team = bits.take<Team>(team_bits);
  return out;
}

fb::Hit Codec::pack(const HitReport& hit, Frame frame) {
  const Attribution& by = hit.by;
  Bits bits;
  bits.put(hit.number, hit_number_bits).put(hit.is_on_player, 1).put(hit.is_fatal, 1);
  bits.put(by.bullet.has_value(), 1).put(by.kind.has_value(), 1);
  return {hit.target,
          by.id.value,
          by.damage,
          bits.packed<std::uint16_t>(),
          static_cast<std::uint8_t>(frame.tick - hit.tick),
          by.bullet.value_or(0),
          by.kind.value_or(0),
          by.seat.value_or(no_seat)};
}

HitReport Codec::unpack(const fb::Hit& hit, Frame frame) {
  Bits bits(hit.bits());
  HitReport out{.tick = frame.tick - hit.age(),
                .target = hit.target(),
                .by = {.id = {hit.by_id()}, .damage = hit.damage()},
                .number = bits.take<std::uint16_t>(hit_number_bits),
                .is_on_player = bits.take<bool>(1),
                .is_fatal = bits.take<bool>(1)};
  if (bits.take<bool>(1)) out.by.bullet = hit.bullet();
  if (bits.take<bool>(1)) out.by.kind = hit.by_kind();
  if (hit.by_seat() != no_seat) out.by.seat = hit.by_seat();
  return out;
}

fb::Field Codec::pack(const Field& field, Frame /*frame*/) {
  return {field.key.subject, field.key.family, field.key.slot,
          static_cast<std::uint8_t>(field.value.size())};
}

bool Codec::unpack_fields(const fb::ServerPacket& packet, Snapshot& out) {
  std::string_view values;
  if (const auto* bytes = packet.field_values())
    values = {reinterpret_cast<const char*>(bytes->data()), bytes->size()};
  for (const fb::Field& field : items(packet.fields())) {
    if (field.size() > std::min(values.size(), FieldValue::max_bytes)) return false;
    out.fields.push_back(
        {{field.subject(), field.family(), field.slot()}, values.substr(0, field.size())});
    values.remove_prefix(field.size());
  }
  return true;
}

fb::Intent Codec::pack(const Intent& intent) {
  return {intent.heading.raw, intent.aim.raw, intent.throttle,
          intent.buttons,     intent.reach,   intent.rewind_ticks};
}

Intent Codec::unpack(const fb::Intent& intent) {
  return {{intent.heading()}, {intent.aim()}, intent.throttle(),
          intent.buttons(),   intent.reach(), intent.rewind()};
}

bool Codec::unpack_teleports(const fb::ServerPacket& packet, Snapshot& out) {
  for (const fb::Teleport& teleport : items(packet.teleports())) {
    const auto pose = std::ranges::find(out.poses, teleport.record(), &Pose::seat);
    const auto entity = static_cast<std::size_t>(teleport.record() - max_seats);
    if (pose != out.poses.end()) {
      pose->ticks_since_teleport = teleport.age();
    } else if (entity < out.entities.size()) {
      out.entities[entity].ticks_since_teleport = teleport.age();
    } else {
      return false;
    }
  }
  return true;
}

bool Codec::unpack(const fb::ServerPacket& packet, Snapshot& out) const {
  const Frame frame{.tick = {packet.frame()->tick()}, .id_base = {packet.frame()->id_base()}};
  out.clear();
  out.tick = frame.tick;
  out.completes = packet.frame()->completes();
  const std::span briefs = items(packet.briefs());
  const bool is_compact = packet.poses() == nullptr && !briefs.empty() && briefs[0].bits() % 2 == 0;
  const bool has_records =
      is_compact ? read_compact(game_, frame, briefs, out) : unpack_plain(packet, frame, out);
  return has_records && unpack_own(packet, game_.weapons, out.own) && is_possible(out);
}

bool Codec::unpack_plain(const fb::ServerPacket& packet, Frame frame, Snapshot& out) const {
  const auto append_all = [this, frame](const auto* packed, auto& records) {
    for (const auto& record : items(packed)) records.push_back(this->unpack(record, frame));
  };
  for (const fb::Pose& pose : items(packet.poses())) out.poses.push_back(unpack(pose));
  append_all(packet.medium_launches(), out.launches);
  append_all(packet.full_launches(), out.launches);

  append_all(packet.vitals(), out.vitals);
  append_all(packet.revisions(), out.revisions);
  append_all(packet.entities(), out.entities);
  append_all(packet.removals(), out.removals);
  append_all(packet.flashes(), out.flashes);
  append_all(packet.hits(), out.hits);
  for (const fb::BulletExit& exit : items(packet.bullet_exits()))
    out.bullet_exits.push_back({frame.id_base + exit.id_offset()});
  for (const fb::Removal& exit : items(packet.entity_exits()))
    out.entity_exits.push_back({unpack(exit, frame).id});
  return unpack_briefs(packet, frame, out) && unpack_shots(packet, frame, out) &&
         unpack_teleports(packet, out) && unpack_fields(packet, out);
}

}  // namespace volley::wire
