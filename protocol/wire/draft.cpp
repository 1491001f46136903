#include "protocol/wire/draft.hpp"

#include "protocol/link/packet.hpp"

namespace volley::wire {
namespace {

// A vtable with every field, padded.
constexpr std::size_t vtable_bytes = (fb::ServerPacket::VT_FAREWELL + 2 + 3) / 4 * 4;
// With the root offset, the table's link to its vtable, and its two structs.
constexpr std::size_t packet_overhead = vtable_bytes + 4 + 4 + sizeof(fb::Acks) + sizeof(fb::Frame);
// A vector's offset and length.
constexpr std::size_t vector_overhead = 8;
constexpr std::size_t chunk_overhead = vector_overhead + sizeof(link::Chunk::offset);

template <class List>
std::size_t cost_of_one_more(const List& list) {
  static_assert(sizeof(typename List::Packed) % 4 == 0, "a vector of these would need padding");
  return sizeof(typename List::Packed) + (list.records.empty() ? vector_overhead : 0);
}

template <class List, class Struct = typename List::Packed, class Pack = std::identity>
flatbuffers::Offset<flatbuffers::Vector<const Struct*>> write_vector(
    flatbuffers::FlatBufferBuilder& builder, const List& list, Pack pack = {}) {
  if (list.records.empty()) return {};
  // Not CreateUninitializedVectorOfStructs, which pads to a struct's size and not its alignment.
  const auto fill = [&](std::size_t at, Struct* out, void* /*state*/) {
    *out = pack(list.records[at]);
  };
  return builder.CreateVectorOfStructs<Struct>(list.records.size(), fill,
                                               static_cast<void*>(nullptr));
}

}  // namespace

Draft::Draft() {
  const auto reserve = []<class List>(List& list) {
    list.records.reserve(link::max_payload_size / sizeof(typename List::Packed));
  };
  std::apply([&](auto&... list) { (reserve(list), ...); }, lists());
}

void Draft::begin() {
  codec_ = nullptr;
  free_bytes_ = link::max_payload_size - packet_overhead;
  first_id_.reset();
  posed_.reset();
  std::apply([](auto&... list) { (list.records.clear(), ...); }, lists());
  chunk_ = {};
  farewell_ = fb::Farewell::None;
}

void Draft::begin(const Codec& codec, Tick tick) {
  begin();
  codec_ = &codec;
  tick_ = tick;
}

template <class Record, class Struct>
bool Draft::append(List<Record, Struct>& list, const Record& record) {
  const std::size_t cost = cost_of_one_more(list);
  if (cost > free_bytes_) return false;
  free_bytes_ -= cost;
  list.records.push_back(record);
  return true;
}

template <class Record, class Struct>
bool Draft::append(List<Record, Struct>& list, const Record& record, LifeId id) {
  if (!can_reach(id) || !append(list, record)) return false;
  first_id_ = first_id_.value_or(id);
  return true;
}

// Half the reach, so that any id in the datagram can serve as its base.
bool Draft::can_reach(LifeId id) const {
  return std::abs(std::int64_t{id - first_id_.value_or(id)}) < id_reach / 2;
}

bool Draft::add(const Pose& pose) {
  if (!append(poses_, codec_->pack(pose))) return false;
  posed_.set(pose.seat);
  return true;
}

bool Draft::add(const Launch& launch, const Pose* shooter) {
  if (!Run::suits(launch)) {
    return (shooter != nullptr && add_short(launch, *shooter)) ||
           append(full_launches_, launch, launch.id);
  }
  if (!runs_.records.empty() && launch.pellet > 0) {
    Run& last = runs_.records.back();
    if (last.at(last.count) == launch) {
      ++last.count;
      return true;
    }
  }
  return append(runs_, {.first = launch}, launch.id);
}

bool Draft::add_short(const Launch& launch, const Pose& shooter) {
  const bool is_first = short_launches_.records.empty();
  const auto packed =
      codec_->pack_short(launch, shooter, tick_, is_first ? launch.id : next_short_id_);
  const bool needs_pose = !posed_[shooter.seat];
  const std::size_t cost =
      cost_of_one_more(short_launches_) + (needs_pose ? cost_of_one_more(poses_) : 0);
  if (!packed || cost > free_bytes_ || !append(short_launches_, *packed, launch.id)) return false;
  if (needs_pose) add(shooter);
  if (is_first) first_short_id_ = launch.id;
  next_short_id_ = launch.id + 1;
  return true;
}

bool Draft::add(const Revision& revision) { return append(revisions_, revision, revision.id); }
bool Draft::add(const Death& death) { return append(deaths_, death, death.id); }
bool Draft::add(const Vitals& vitals) { return append(vitals_, vitals); }
bool Draft::add(const EntityState& entity) { return append(entities_, entity); }
bool Draft::add(const Removal& removal) { return append(removals_, removal); }
bool Draft::add(const Flash& flash) { return append(flashes_, flash); }

void Draft::add_chunk(link::ReliableSender& stream, link::Sequence sequence) {
  if (free_bytes_ <= chunk_overhead) return;
  chunk_ = stream.take_chunk(sequence, free_bytes_ - chunk_overhead);
  if (!chunk_.data.empty()) free_bytes_ -= chunk_overhead + (chunk_.data.size() + 3) / 4 * 4;
}

std::span<std::uint8_t> Draft::write(flatbuffers::FlatBufferBuilder& builder) const {
  const Frame frame{
      .tick = tick_,
      .id_base = short_launches_.records.empty() ? first_id_.value_or(LifeId{}) : first_short_id_};
  const fb::Acks acks;
  const fb::Frame packed_frame(frame.tick.value, frame.id_base.value, 0);
  const auto pack = [this, frame](const auto& record) { return codec_->pack(record, frame); };

  builder.Clear();
  const auto poses = write_vector(builder, poses_);
  const auto short_launches = write_vector(builder, short_launches_);
  const auto deaths = write_vector(builder, deaths_, pack);
  const auto full_launches = write_vector(builder, full_launches_, pack);
  const auto vitals = write_vector(builder, vitals_, pack);
  const auto entities = write_vector(builder, entities_, pack);
  const auto removals = write_vector(builder, removals_, pack);
  const auto shots = write_vector(builder, runs_, pack);
  const auto revisions = write_vector(builder, revisions_, pack);
  const auto flashes = write_vector(builder, flashes_, pack);
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> stream;
  if (!chunk_.data.empty()) stream = builder.CreateVector(chunk_.data.data(), chunk_.data.size());
  builder.Finish(fb::CreateServerPacket(builder, &acks, codec_ != nullptr ? &packed_frame : nullptr,
                                        poses, short_launches, deaths, full_launches, vitals,
                                        entities, removals, shots, revisions, flashes, stream,
                                        chunk_.offset, farewell_));
  assert(builder.GetSize() <= link::max_payload_size);
  return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace volley::wire
