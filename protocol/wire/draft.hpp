// One server datagram while it is being filled. It knows to the byte what still fits.
#pragma once

#include <bitset>
#include <optional>
#include <tuple>

#include "protocol/link/reliable.hpp"
#include "protocol/wire/codec.hpp"

namespace volley::wire {

/// Made once and used again: nothing but the constructor allocates, assignment included.
class Draft {
 public:
  Draft();

  /// Starts a packet with no snapshot in it.
  void begin();
  /// Starts a datagram of the snapshot of `tick`. The codec must last until `write`.
  void begin(const Codec& codec, Tick tick);

  // Each returns false, and changes nothing, if the record has to go in another datagram.
  bool add(const Pose& pose);
  /// Takes the short form if `shooter`, which may be null, allows it. A pellet that follows the
  /// last one that was added costs nothing.
  bool add(const Launch& launch, const Pose* shooter = nullptr);
  bool add(const Revision& revision);
  bool add(const Death& death);
  bool add(const Vitals& vitals);
  bool add(const EntityState& entity);
  bool add(const Removal& removal);
  bool add(const Flash& flash);

  /// Fills the space that is left from the reliable stream.
  void add_chunk(link::ReliableSender& stream, link::Sequence sequence);
  /// Only for a packet that is otherwise empty.
  void set_farewell(fb::Farewell reason) { farewell_ = reason; }

  /// The payload, which lies in `builder` and has yet to be stamped.
  [[nodiscard]] std::span<std::uint8_t> write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  /// The records of one vector. They are packed only in `write`, once the frame's base is known.
  template <class Record, class Struct>
  struct List {
    using Packed = Struct;
    std::vector<Record> records;
  };

  template <class Record, class Struct>
  [[nodiscard]] bool append(List<Record, Struct>& list, const Record& record);
  /// For a record that names a bullet.
  template <class Record, class Struct>
  [[nodiscard]] bool append(List<Record, Struct>& list, const Record& record, LifeId id);
  [[nodiscard]] bool add_short(const Launch& launch, const Pose& shooter);
  [[nodiscard]] bool can_reach(LifeId id) const;

  [[nodiscard]] auto lists() {
    return std::tie(poses_, short_launches_, full_launches_, runs_, revisions_, deaths_, vitals_,
                    entities_, removals_, flashes_);
  }

  const Codec* codec_ = nullptr;
  Tick tick_;
  std::size_t free_bytes_ = 0;
  std::optional<LifeId> first_id_;
  LifeId first_short_id_;
  LifeId next_short_id_;
  std::bitset<max_seats> posed_;
  List<fb::Pose, fb::Pose> poses_;
  List<fb::ShortLaunch, fb::ShortLaunch> short_launches_;
  List<Launch, fb::FullLaunch> full_launches_;
  List<Run, fb::Shot> runs_;
  List<Revision, fb::Revision> revisions_;
  List<Death, fb::Death> deaths_;
  List<Vitals, fb::Vitals> vitals_;
  List<EntityState, fb::Entity> entities_;
  List<Removal, fb::Removal> removals_;
  List<Flash, fb::Flash> flashes_;
  link::Chunk chunk_;
  fb::Farewell farewell_ = fb::Farewell::None;
};

}  // namespace volley::wire
