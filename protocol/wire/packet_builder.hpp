// Builds one server datagram, and tracks to the byte how much more fits.
#pragma once

#include <bitset>
#include <optional>
#include <tuple>
#include <variant>

#include "protocol/link/packet.hpp"
#include "protocol/link/reliable.hpp"
#include "protocol/wire/codec.hpp"
#include "protocol/wire/own.hpp"

namespace volley::wire {

/// Meant to be reused: only the constructor allocates. Assignment does not.
class PacketBuilder {
 public:
  /// The most bytes that a snapshot datagram takes before any record or vector is added.
  static constexpr std::size_t overhead =
      (fb::ServerPacket::VT_FIELD_VALUES + 2 + 3) / 4 * 4 + 4 + 4 + sizeof(fb::Frame);

  PacketBuilder();

  /// Starts a packet with no snapshot in it.
  void begin();
  /// Starts a datagram of the snapshot of `tick`, reserving space for an own state of shape `own`.
  /// The codec must stay valid until `write`.
  void begin(const Codec& codec, Tick tick, const OwnShape& own = {});

  // Each `add` returns false, and changes nothing, if the record has to go in another datagram.
  bool add(const Pose& pose);
  /// Uses the shortest encoding that fits the launch. The short one needs `shooter`, which may be
  /// null. A pellet that follows the last one added costs no bytes.
  bool add(const Launch& launch, const Pose* shooter = nullptr);
  bool add(const Revision& revision);
  bool add(const Death& death);
  bool add(const Vitals& vitals);
  bool add(const EntityState& entity);
  bool add(const Removal& removal);
  bool add(const Flash& flash);
  bool add(const BulletExit& exit);
  bool add(const EntityExit& exit);
  bool add(const HitReport& hit);
  bool add(const Field& field);

  // Faster overloads, for records that were packed once for many datagrams.
  bool add(const fb::Pose& pose);  // For a player who has not teleported lately.
  /// Uses the short encoding only if the shooter's pose has been added. Also returns false if the
  /// launch needs an encoding longer than the medium one.
  bool add(const PackedLaunch& launch);

  /// An upper bound on the payload's size.
  [[nodiscard]] std::size_t size() const { return link::max_payload_size - free_bytes_; }

  /// Like `size`, but without the saving from a short vtable.
  [[nodiscard]] std::size_t size_with_any_field() const { return size() + saved_bytes_; }
  /// Adds a chunk of the reliable stream, until the payload reaches `most_bytes` or is full.
  void add_chunk(link::ReliableSender& stream, link::Sequence sequence,
                 std::size_t most_bytes = link::max_payload_size);
  /// Only for a packet that is otherwise empty.
  void set_farewell(fb::Farewell reason) { farewell_ = reason; }

  /// Returns the payload, which lies in `builder`. The caller must still `stamp` it.
  [[nodiscard]] std::span<std::uint8_t> write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  /// A short launch, which is packed at once, or a death.
  using Brief = std::variant<fb::Brief, Death>;

  /// The records of one vector. They are packed only in `write`, once the frame's base is known.
  template <class Record, class Struct>
  struct List {
    using Packed = Struct;
    std::vector<Record> records;
  };

  template <class Record, class Struct>
  [[nodiscard]] bool append(List<Record, Struct>& list, const Record& record);
  /// For a record with a bullet's id, which must be near the other ids in the datagram.
  template <class Record, class Struct>
  [[nodiscard]] bool append(List<Record, Struct>& list, const Record& record, LifeId id);
  /// Appends the record, and a `Teleport` for it if it has one: both or neither.
  template <class Record, class Struct>
  [[nodiscard]] bool append_with_teleport(List<Record, Struct>& list, const Record& record,
                                          std::size_t name, std::optional<std::uint8_t> age);
  /// Adds the launch in its short encoding, but only if `spare_bytes` would still be free.
  [[nodiscard]] bool add_short(const PackedLaunch& launch, std::size_t spare_bytes = 0);
  [[nodiscard]] bool is_near_first_id(LifeId id, std::int32_t reach) const;

  [[nodiscard]] auto lists() {
    return std::tie(poses_, briefs_, medium_launches_, full_launches_, runs_, revisions_, vitals_,
                    entities_, removals_, flashes_, bullet_exits_, entity_exits_, teleports_, hits_,
                    fields_, field_values_);
  }

  const Codec* codec_ = nullptr;
  Tick tick_;
  std::size_t free_bytes_ = 0;
  /// The part of `free_bytes_` that a short vtable saves. Adding any field but poses and briefs
  /// loses it.
  std::size_t saved_bytes_ = 0;
  std::optional<LifeId> first_id_;
  std::optional<LifeId> first_short_id_;
  LifeId next_short_id_;
  std::bitset<max_seats> posed_;
  List<fb::Pose, fb::Pose> poses_;
  List<Brief, fb::Brief> briefs_;
  List<PackedLaunch, fb::MediumLaunch> medium_launches_;
  List<Launch, fb::FullLaunch> full_launches_;
  List<Run, fb::Shot> runs_;
  List<Revision, fb::Revision> revisions_;

  List<Vitals, fb::Vitals> vitals_;
  List<EntityState, fb::Entity> entities_;
  List<Removal, fb::Removal> removals_;
  List<Flash, fb::Flash> flashes_;
  List<BulletExit, fb::BulletExit> bullet_exits_;
  List<EntityExit, fb::Removal> entity_exits_;
  List<fb::Teleport, fb::Teleport> teleports_;
  List<HitReport, fb::Hit> hits_;
  List<fb::Field, fb::Field> fields_;
  List<std::uint8_t, std::uint8_t> field_values_;
  OwnShape own_;
  link::Chunk chunk_;
  fb::Farewell farewell_ = fb::Farewell::None;
};

}  // namespace volley::wire
