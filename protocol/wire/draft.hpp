// One server datagram while it is being filled. It knows to the byte what still fits.
#pragma once

#include <bitset>
#include <optional>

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
  /// Takes the short form if `shooter`, which may be null, allows it.
  bool add(const Launch& launch, const Pose* shooter);
  bool add(const Death& death);
  bool add(const Vitals& vitals);

  /// Fills the space that is left from the reliable stream.
  void add_chunk(link::ReliableSender& stream, link::Sequence sequence);
  /// Only for a packet that is otherwise empty.
  void set_farewell(fb::Farewell reason) { farewell_ = reason; }

  /// The payload, which lies in `builder` and has yet to be stamped.
  [[nodiscard]] std::span<std::uint8_t> write(flatbuffers::FlatBufferBuilder& builder) const;

 private:
  [[nodiscard]] bool add_short(const Launch& launch, const Pose& shooter);
  [[nodiscard]] bool can_reach(LifeId id) const;
  [[nodiscard]] bool claim(std::size_t bytes);

  const Codec* codec_ = nullptr;
  Tick tick_;
  std::size_t free_bytes_ = 0;
  std::optional<LifeId> first_id_;
  LifeId first_short_id_;
  LifeId next_short_id_;
  std::bitset<max_seats> posed_;
  std::vector<fb::Pose> poses_;
  std::vector<fb::ShortLaunch> short_launches_;
  std::vector<Launch> full_launches_;
  std::vector<Death> deaths_;
  std::vector<fb::Vitals> vitals_;
  link::Chunk chunk_;
  fb::Farewell farewell_ = fb::Farewell::None;
};

}  // namespace volley::wire
