#include "protocol/wire/codec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

#include "protocol/wire/packets.hpp"

namespace volley::wire {
namespace {

constexpr int short_age_bits = 2;
constexpr int max_short_kind_bits = 5;
constexpr int id_offset_bits = 20;
constexpr std::uint8_t fire_button = 1;

int bits_to_count(int count) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(count - 1)));
}

bool fits(std::int32_t value, int bits) { return value >= 0 && value < 1 << bits; }

std::uint32_t pack_id_and_age(LifeId id, Tick tick, Frame frame) {
  const std::int32_t offset = id - frame.id_base;
  const std::int32_t age = frame.tick - tick;
  assert(offset >= -id_reach && offset < id_reach && age >= 0 && age <= max_lifetime_ticks);
  return static_cast<std::uint32_t>(age) << id_offset_bits |
         (static_cast<std::uint32_t>(offset) & ((1U << id_offset_bits) - 1));
}

std::pair<LifeId, Tick> unpack_id_and_age(std::uint32_t bits, Frame frame) {
  constexpr int age_bits = 32 - id_offset_bits;
  const std::int32_t offset = static_cast<std::int32_t>(bits << age_bits) >> age_bits;
  return {frame.id_base + offset, frame.tick - static_cast<std::int32_t>(bits >> id_offset_bits)};
}

}  // namespace

Codec::Codec(const Arena& arena, int seats, int bullet_kinds)
    : arena_(arena),
      seats_(seats),
      bullet_kinds_(bullet_kinds),
      seat_bits_(bits_to_count(seats)),
      kind_bits_(std::min(bits_to_count(bullet_kinds), max_short_kind_bits)) {}

Vec Codec::from_lattice(std::int32_t x, std::int32_t y) const {
  return {{x << arena_.lattice_shift()}, {y << arena_.lattice_shift()}};
}

std::int32_t Codec::to_lattice(Fixed length) const { return length.raw >> arena_.lattice_shift(); }

fb::Pose Codec::pack(const Pose& pose) const {
  const std::int32_t step_x = to_lattice(pose.step.x);
  const std::int32_t step_y = to_lattice(pose.step.y);
  const bool step_fits = std::in_range<std::int8_t>(step_x) && std::in_range<std::int8_t>(step_y);
  return {static_cast<std::uint16_t>(to_lattice(pose.position.x)),
          static_cast<std::uint16_t>(to_lattice(pose.position.y)),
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
          static_cast<std::uint16_t>(to_lattice(launch.origin.x)),
          static_cast<std::uint16_t>(to_lattice(launch.origin.y)),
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

std::optional<fb::ShortLaunch> Codec::pack_short(const Launch& launch, const Pose& shooter,
                                                 Tick now, LifeId next_id) const {
  const std::int32_t age = now - launch.tick;
  const std::int32_t skipped = launch.id - next_id;
  const int skipped_bits = 16 - short_age_bits - seat_bits_ - kind_bits_;
  if (!fits(age, short_age_bits) || !fits(launch.kind, kind_bits_) ||
      !fits(skipped, skipped_bits)) {
    return std::nullopt;
  }
  const Pose received = unpack(pack(shooter));
  if (launch.origin != received.position - received.step * age) return std::nullopt;

  std::int32_t bits = skipped;
  bits = bits << kind_bits_ | launch.kind;
  bits = bits << seat_bits_ | launch.seat;
  bits = bits << short_age_bits | age;
  return fb::ShortLaunch(launch.angle.raw, static_cast<std::uint16_t>(bits));
}

bool Codec::unpack_short_launches(const fb::ServerPacket& packet, Frame frame,
                                  Snapshot& out) const {
  std::array<const Pose*, UINT8_MAX + 1> pose_of{};
  for (const Pose& pose : out.poses) pose_of[pose.seat] = &pose;

  LifeId next_id = frame.id_base;
  for (const fb::ShortLaunch& launch : items(packet.short_launches())) {
    std::int32_t bits = launch.bits();
    const auto take = [&bits](int count) {
      return std::exchange(bits, bits >> count) & ((1 << count) - 1);
    };
    const std::int32_t age = take(short_age_bits);
    const Pose* shooter = pose_of[take(seat_bits_)];
    const auto kind = static_cast<BulletKindIndex>(take(kind_bits_));
    if (shooter == nullptr) return false;
    out.launches.push_back({.id = next_id + bits,
                            .tick = frame.tick - age,
                            .origin = shooter->position - shooter->step * age,
                            .angle = {launch.angle()},
                            .kind = kind,
                            .seat = shooter->seat});
    next_id = out.launches.back().id + 1;
  }
  return true;
}

fb::Death Codec::pack(const Death& death, Frame frame) {
  return fb::Death(pack_id_and_age(death.id, death.tick, frame));
}

fb::Vitals Codec::pack(const Vitals& vitals) {
  return {vitals.seat, vitals.occupied, vitals.health, vitals.kills, vitals.deaths};
}

bool Codec::unpack(const fb::ServerPacket& packet, Snapshot& out) const {
  const Frame frame{.tick = {packet.frame()->tick()}, .id_base = {packet.frame()->id_base()}};
  out.tick = frame.tick;
  out.completes = packet.frame()->completes();
  out.poses.clear();
  out.launches.clear();
  out.deaths.clear();
  out.vitals.clear();

  for (const fb::Pose& pose : items(packet.poses())) out.poses.push_back(unpack(pose));
  for (const fb::FullLaunch& launch : items(packet.full_launches())) {
    out.launches.push_back(unpack(launch, frame));
  }
  for (const fb::Death& death : items(packet.deaths())) {
    const auto [id, tick] = unpack_id_and_age(death.id_and_age(), frame);
    out.deaths.push_back({.id = id, .tick = tick});
  }
  for (const fb::Vitals& vitals : items(packet.vitals())) {
    out.vitals.push_back(
        {vitals.seat(), vitals.occupied(), vitals.health(), vitals.kills(), vitals.deaths()});
  }
  return unpack_short_launches(packet, frame, out) && is_possible(out);
}

bool Codec::is_possible(const Snapshot& snapshot) const {
  const auto has_seat = [this](const auto& record) { return record.seat < seats_; };
  const auto can_launch = [&](const Launch& launch) {
    return has_seat(launch) && launch.kind < bullet_kinds_ &&
           arena_.snap(launch.origin) == launch.origin;
  };
  return std::ranges::all_of(snapshot.poses, has_seat) &&
         std::ranges::all_of(snapshot.vitals, has_seat) &&
         std::ranges::all_of(snapshot.launches, can_launch);
}

fb::Intent Codec::pack(const Intent& intent) {
  return {intent.heading.raw, intent.aim.raw, intent.throttle,
          intent.fire ? fire_button : std::uint8_t{0}};
}

Intent Codec::unpack(const fb::Intent& intent) {
  return {.heading = {intent.heading()},
          .aim = {intent.aim()},
          .throttle = intent.throttle(),
          .fire = (intent.buttons() & fire_button) != 0};
}

}  // namespace volley::wire
