// The records that make up a snapshot, unpacked and in the simulation's own units.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "protocol/motion/dash.hpp"
#include "protocol/motion/drift.hpp"
#include "protocol/motion/field.hpp"
#include "protocol/motion/flash.hpp"
#include "protocol/motion/hit_report.hpp"
#include "protocol/motion/trajectory.hpp"
#include "protocol/motion/weapon.hpp"

namespace volley::wire {

/// The protocol version, which a client sends in its Hello.
constexpr std::uint16_t version = 2;
/// The oldest that the server speaks.
constexpr std::uint16_t oldest_version = 1;

/// How a datagram holds its records: in vectors of structs, or from version 2 on in a bit stream.
enum class Form : std::uint8_t { plain, compact };

/// A player's position, movement over the last tick, and aim.
struct Pose {
  Seat seat = 0;
  Vec position;
  Vec step;
  Facing facing = 0;
  std::optional<std::uint8_t> ticks_since_teleport;  // Only after a recent one.

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A bullet's new course, which replaces the one that the client has.
struct Revision {
  LifeId id;
  /// The course has either an origin or an anchor, and only that one is sent.
  Course course;
  BulletKindIndex kind = 0;
  Seat seat = 0;

  friend bool operator==(const Revision&, const Revision&) = default;
};

/// An entity has been removed from the world.
struct Removal {
  EntityId id;

  friend bool operator==(const Removal&, const Removal&) = default;
};

/// A bullet died before the end of its trajectory.
struct Death {
  LifeId id;
  Tick tick;

  friend bool operator==(const Death&, const Death&) = default;
};

/// An object that a client knows has changed outside its view, so the client must drop its copy.
template <class Id>
struct Exit {
  Id id;

  friend bool operator==(const Exit&, const Exit&) = default;
};
using BulletExit = Exit<LifeId>;
using EntityExit = Exit<EntityId>;

/// A seat's health, score and team.
struct Vitals {
  Seat seat = 0;
  bool occupied = false;
  std::uint16_t health = 0;
  std::uint16_t kills = 0;
  std::uint16_t deaths = 0;
  Team team = 0;
  bool invulnerable = false;
  bool is_dashing = false;

  friend bool operator==(const Vitals&, const Vitals&) = default;
};

/// Names one replicated field of one entity or player.
struct FieldKey {
  std::uint32_t subject = 0;  // An entity's id, or a seat.
  /// 0 for an entity. For a player, 1 plus the class that has the field, or 1 for a built-in one.
  std::uint8_t family = 0;
  std::uint8_t slot = 0;

  [[nodiscard]] static FieldKey of(EntityId id, auto slot) {
    return {id.value, 0, static_cast<std::uint8_t>(slot)};
  }
  [[nodiscard]] static FieldKey of(Seat seat, auto slot, std::size_t player_class = 0) {
    return {seat, static_cast<std::uint8_t>(player_class + 1), static_cast<std::uint8_t>(slot)};
  }

  friend auto operator<=>(const FieldKey&, const FieldKey&) = default;
};

struct Field {
  FieldKey key;
  /// The bytes of a `FieldValue`, which lie in the replicator, the datagram or the `Snapshot`.
  std::string_view value;

  friend bool operator==(const Field&, const Field&) = default;
};

/// How early an intent reached the server: it arrived in time for the tick `arrival`, and was meant
/// for `slack` ticks after that. A negative slack means that it was late.
struct InputReport {
  Tick arrival;
  std::int32_t slack = 0;

  friend bool operator==(const InputReport&, const InputReport&) = default;
};

/// The state of a client's own player that prediction needs, besides the pose.
struct Own {
  /// The values are on the wire.
  enum class Condition : std::uint8_t { dead = 1, alive, is_protected };
  static constexpr int life_bits = 2;

  Condition condition = Condition::dead;
  std::uint8_t life = 0;  // The low bits of a count of spawns.
  Vec remainder;
  Vec momentum;
  Fixed radius;  // 0 for that of their class.
  std::uint8_t player_class = 0;
  Dash dash;
  Ratio speed;
  Ratio rate;
  std::int32_t pellets = 0;
  Arms arms;
  std::optional<InputReport> input;
};

using Record = std::variant<Pose, Launch, Revision, Death, Vitals, EntityState, Removal, Flash,
                            BulletExit, EntityExit, HitReport, Field>;

/// The plan of a bullet whose launch or revision is in the same datagram.
struct Planned {
  LifeId id;
  std::shared_ptr<const Plan> plan;  // The pellets of a shot may share one.
};

/// The records of one datagram.
struct Snapshot {
  Tick tick;
  /// If not 0, this many consecutive datagrams, ending with this one, complete the state at `tick`.
  std::uint8_t completes = 0;
  std::vector<Pose> poses;
  std::vector<Launch> launches;
  std::vector<Death> deaths;
  std::vector<Vitals> vitals;
  std::vector<Revision> revisions;
  std::vector<Planned> plans;
  std::vector<EntityState> entities;
  std::vector<Removal> removals;
  std::vector<Flash> flashes;
  std::vector<BulletExit> bullet_exits;
  std::vector<EntityExit> entity_exits;
  std::vector<HitReport> hits;
  std::vector<Field> fields;
  std::string field_values;  // For the compact form, in which they do not start on whole bytes.
  /// Only in a snapshot's first datagram, which also has the player's pose.
  std::optional<Own> own;

  void clear() {
    const auto clear_each = [](auto&... records) { (records.clear(), ...); };
    clear_each(poses, launches, deaths, vitals, revisions, plans, entities, removals, flashes,
               bullet_exits, entity_exits, hits, fields, field_values);
  }
};

}  // namespace volley::wire
