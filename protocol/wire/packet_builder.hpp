// Builds one server datagram, and tracks to the byte how much more fits.
#pragma once

#include <bitset>
#include <optional>
#include <tuple>
#include <variant>

#include <boost/container/static_vector.hpp>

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
  void begin(const Codec& codec, Tick tick, Form form, const OwnShape& own = {});

  /// Returns false if the record has to go in another datagram. A launch is shortest after its
  /// shooter's pose, or after the pellet before it. Only the compact form can hold a bullet's
  /// `plan`, turn or launch speed.
  bool add(const Record& record, const Plan* plan = nullptr);
  /// Keeps a compact datagram's records from taking it past that size.
  void limit_to(std::size_t bytes) { most_bytes_ = std::min(bytes, link::max_payload_size); }

  /// An upper bound on the payload's size.
  [[nodiscard]] std::size_t size() const { return link::max_payload_size - free_bytes_; }

  /// Like `size`, but without the saving from a short vtable.
  [[nodiscard]] std::size_t size_with_any_field() const { return size() + saved_bytes_; }
  /// Adds a chunk of the reliable stream, until the payload reaches `most_bytes` or is full.
  void add_chunk(link::ReliableSender& stream, link::Sequence sequence,
                 std::size_t most_bytes = link::max_payload_size);
  /// Only for a packet that is otherwise empty. The reason must last until `write`.
  void set_farewell(fb::Farewell farewell, std::string_view reason = {}) {
    farewell_ = farewell;
    farewell_reason_ = reason;
  }

  /// Returns the payload, which lies in `builder`. The caller must still `stamp` it.
  [[nodiscard]] std::span<std::uint8_t> write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  /// A short launch, which is packed at once, or a death.
  using Brief = std::variant<fb::Brief, Death>;

  /// The records of one vector. They are packed only in `write`, once the frame's base is known.
  template <class Item, class Struct>
  struct List {
    using Packed = Struct;
    std::vector<Item> records;
  };

  /// The vectors that have been written, each with its field of the packet.
  using Vectors =
      boost::container::static_vector<std::pair<flatbuffers::voffset_t, flatbuffers::Offset<void>>,
                                      19>;

  void write_plain(flatbuffers::FlatBufferBuilder& builder, Frame frame, Vectors& out) const;
  bool add_compact(const Record& record, const Plan* plan);
  // Each of these changes nothing if it returns false.
  bool add_plain(const Pose& pose);
  bool add_plain(const Launch& launch);
  bool add_plain(const Revision& revision);
  bool add_plain(const Death& death);
  bool add_plain(const Vitals& vitals);
  bool add_plain(const EntityState& entity);
  bool add_plain(const Removal& removal);
  bool add_plain(const Flash& flash);
  bool add_plain(const BulletExit& exit);
  bool add_plain(const EntityExit& exit);
  bool add_plain(const HitReport& hit);
  bool add_plain(const Field& field);

  template <class Item, class Struct>
  [[nodiscard]] bool append(List<Item, Struct>& list, const Item& record);
  /// For a record with a bullet's id, which must be near the other ids in the datagram.
  template <class Item, class Struct>
  [[nodiscard]] bool append(List<Item, Struct>& list, const Item& record, LifeId id);
  /// Appends the record, and a `Teleport` for it if it has one: both or neither.
  template <class Item, class Struct>
  [[nodiscard]] bool append_with_teleport(List<Item, Struct>& list, const Item& record,
                                          std::size_t name, std::optional<std::uint8_t> age);
  [[nodiscard]] bool add_short(const PackedLaunch& launch);
  [[nodiscard]] bool is_near_first_id(LifeId id, std::int32_t reach) const;

  [[nodiscard]] auto lists() {
    return std::tie(poses_, briefs_, medium_launches_, full_launches_, runs_, revisions_, vitals_,
                    entities_, removals_, flashes_, bullet_exits_, entity_exits_, teleports_, hits_,
                    fields_, field_values_);
  }

  const Codec* codec_ = nullptr;
  Tick tick_;
  Form form_ = Form::plain;
  std::size_t most_bytes_ = 0;
  CompactWriter compact_;
  std::size_t free_bytes_ = 0;
  /// The part of `free_bytes_` that a short vtable saves. Adding any field but poses and briefs
  /// loses it.
  std::size_t saved_bytes_ = 0;
  std::optional<LifeId> first_id_;
  std::optional<LifeId> first_short_id_;
  LifeId next_short_id_;
  std::bitset<max_seats> posed_;
  std::array<Pose, max_seats> pose_of_;  // By seat, for those in `posed_`.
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
  std::string_view farewell_reason_;
};

}  // namespace volley::wire
