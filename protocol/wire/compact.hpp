// The compact form of a datagram's records: a stream of bits, in sections of one type each. A
// record is told relative to those before it in the datagram, and to the game's usual values.
#pragma once

#include <bitset>

#include "protocol/wire/bit_stream.hpp"
#include "protocol/wire/layout.hpp"

namespace volley::wire {

/// A game's layout, with the widths that follow from it.
struct CompactLayout : GameLayout {
  explicit CompactLayout(GameLayout game);

  int x_bits;
  int y_bits;
  int coarse_bits;
  int seat_bits;
  int bullet_kind_bits;
  int entity_kind_bits;
  /// A step at the players' usual speed, in lattice points. By the length along its shorter axis,
  /// this has the length along the other. Only `walk_sides` of them are set.
  std::array<std::int8_t, 96> walk_long_sides{};
  std::size_t walk_sides = 0;
};

/// The values are on the wire.
enum class RecordType : std::uint8_t {
  none,  // It ends the stream.
  pose,
  posed_launch,  // From where a pose in this datagram stood at most 3 ticks ago.
  launch,
  pellet,  // The next of the shot that the last launch or pellet was of.
  revision,
  death,
  vitals,
  entity,
  removal,
  flash,
  bullet_exit,
  entity_exit,
  hit,
  field,
};

/// What the records of one section have in common.
struct Section {
  RecordType type{};
  bool has_suffix = false;  // A teleport after a pose or an entity, or a plan after a bullet.
  bool is_shot = false;     // Launches with a fan, a reach or a speed.

  friend bool operator==(Section, Section) = default;
};

/// What a datagram's records so far have told, as writer and reader both know it.
struct CompactContext {
  /// The order of the code for a series of gaps, which follows their size.
  struct Gaps {
    int order = 0;
  };

  /// Two series of numbers that tend to be in proportion, summed so far.
  struct Trend {
    std::int64_t causes = 0;
    std::int64_t effects = 0;
    Gaps errors;
  };

  /// Where a seat's last bullet started, and which way.
  struct Start {
    Vec origin;
    Angle angle;
  };

  /// The last record of each sort.
  struct Last {
    Frame frame;
    bool has_id_base = false;
    std::size_t poses = 0;
    std::uint32_t next_seat = 0;
    std::optional<std::uint32_t> slot;  // Of a posed launch.
    std::optional<LifeId> bullet;
    std::optional<LifeId> death;
    Launch launch;
    bool has_launch = false;
    std::int32_t speed_step = 0;
    Seat side = no_seat;  // The seat of a bullet that is no player's.
    BulletKindIndex bullet_kind = 0;
    std::uint16_t clock = 0;
    TurnRate turn;
    bool has_plan = false;
    std::optional<EntityId> entity;
    EntityKindIndex entity_kind = 0;
    std::uint32_t removal = 0;
    std::uint32_t subject = 0;
    Gaps seat_gaps;
    Trend posed_gaps{
        .errors = {
            2}};  // From the seats with no pose between two launches, to the ids between them.
    Gaps bullet_gaps{6};
    Trend ages{.errors = {4}};  // From the ids between two launches, to the ticks between them.
    Gaps death_gaps{6};
    Gaps clock_gaps{4};
    Gaps entity_gaps{2};
    Gaps removal_gaps{6};
    std::bitset<UINT8_MAX + 1> has_start;  // By seat.
  };

  /// Null if the datagram has none so far.
  [[nodiscard]] const Pose* pose_of(Seat seat) const {
    const std::size_t at = pose_places[seat];
    return at < last.poses && poses[at].seat == seat ? &poses[at] : nullptr;
  }

  Last last;
  // These hold only as far as `last` says, so that a new datagram need not clear them.
  Plan plan;
  std::array<Pose, max_seats> poses;
  std::array<std::uint8_t, UINT8_MAX + 1> pose_places{};  // By seat.
  std::array<Start, UINT8_MAX + 1> starts;                // By seat.
};

class CompactWriter {
 public:
  /// The layout must last until the last `add`.
  void begin(const CompactLayout& layout, Tick tick);
  /// `plan` may be null. Returns false if the stream would be longer than `most_bytes`. It then
  /// stays as it was, and takes no more.
  bool add(const Record& record, const Plan* plan, std::size_t most_bytes);

  [[nodiscard]] LifeId id_base() const { return context_.last.frame.id_base; }
  /// Empty if there is no record.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return stream_.words(); }

 private:
  /// Returns true if the record has begun a section.
  template <class Type>
  bool write(Type record, Section section, const Plan* plan);

  const CompactLayout* layout_ = nullptr;
  Section section_;
  std::size_t count_place_ = 0;  // Of the section's count, in the stream.
  std::uint32_t section_room_ = 0;
  std::size_t records_left_ = 0;
  BitWriter stream_;
  CompactContext context_;
};

/// Appends the records to `out`. Returns false if the stream is not well formed.
[[nodiscard]] bool read_compact(const CompactLayout& layout, Frame frame,
                                std::span<const fb::Brief> words, Snapshot& out);

}  // namespace volley::wire
