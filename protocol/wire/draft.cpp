#include "protocol/wire/draft.hpp"

#include "protocol/link/packet.hpp"

namespace volley::wire {
namespace {

// The root offset, a vtable with every field, the table's link to it, and its two structs.
constexpr std::size_t packet_overhead = 4 + 24 + 4 + sizeof(fb::Acks) + sizeof(fb::Frame);
// A vector's offset and length.
constexpr std::size_t vector_overhead = 8;
constexpr std::size_t chunk_overhead = vector_overhead + sizeof(link::Chunk::offset);

template <class Struct, class Record>
std::size_t cost_of_one_more(const std::vector<Record>& records) {
  static_assert(sizeof(Struct) % 4 == 0, "a vector of these would need padding");
  return sizeof(Struct) + (records.empty() ? vector_overhead : 0);
}

template <class Struct, class Record, class Pack = std::identity>
flatbuffers::Offset<flatbuffers::Vector<const Struct*>> write_vector(
    flatbuffers::FlatBufferBuilder& builder, const std::vector<Record>& records, Pack pack = {}) {
  if (records.empty()) return {};
  // Not CreateUninitializedVectorOfStructs, which pads to a struct's size and not its alignment.
  const auto fill = [&](std::size_t at, Struct* out, void* /*state*/) { *out = pack(records[at]); };
  return builder.CreateVectorOfStructs<Struct>(records.size(), fill, static_cast<void*>(nullptr));
}

}  // namespace

Draft::Draft() {
  poses_.reserve(max_seats);
  short_launches_.reserve(link::max_payload_size / sizeof(fb::ShortLaunch));
  full_launches_.reserve(link::max_payload_size / sizeof(fb::FullLaunch));
  deaths_.reserve(link::max_payload_size / sizeof(fb::Death));
  vitals_.reserve(link::max_payload_size / sizeof(fb::Vitals));
}

void Draft::begin() {
  codec_ = nullptr;
  free_bytes_ = link::max_payload_size - packet_overhead;
  first_id_.reset();
  posed_.reset();
  poses_.clear();
  short_launches_.clear();
  full_launches_.clear();
  deaths_.clear();
  vitals_.clear();
  chunk_ = {};
  farewell_ = fb::Farewell::None;
}

void Draft::begin(const Codec& codec, Tick tick) {
  begin();
  codec_ = &codec;
  tick_ = tick;
}

bool Draft::claim(std::size_t bytes) {
  if (bytes > free_bytes_) return false;
  free_bytes_ -= bytes;
  return true;
}

// Half the reach, so that any id in the datagram can serve as its base.
bool Draft::can_reach(LifeId id) const {
  return std::abs(std::int64_t{id - first_id_.value_or(id)}) < id_reach / 2;
}

bool Draft::add(const Pose& pose) {
  if (!claim(cost_of_one_more<fb::Pose>(poses_))) return false;
  poses_.push_back(codec_->pack(pose));
  posed_.set(pose.seat);
  return true;
}

bool Draft::add(const Launch& launch, const Pose* shooter) {
  if (!can_reach(launch.id)) return false;
  if (shooter == nullptr || !add_short(launch, *shooter)) {
    if (!claim(cost_of_one_more<fb::FullLaunch>(full_launches_))) return false;
    full_launches_.push_back(launch);
  }
  first_id_ = first_id_.value_or(launch.id);
  return true;
}

bool Draft::add_short(const Launch& launch, const Pose& shooter) {
  const bool is_first = short_launches_.empty();
  const auto packed =
      codec_->pack_short(launch, shooter, tick_, is_first ? launch.id : next_short_id_);
  const bool needs_pose = !posed_[shooter.seat];
  const std::size_t cost = cost_of_one_more<fb::ShortLaunch>(short_launches_);
  if (!packed || cost + (needs_pose ? cost_of_one_more<fb::Pose>(poses_) : 0) > free_bytes_) {
    return false;
  }
  if (needs_pose) add(shooter);
  free_bytes_ -= cost;
  short_launches_.push_back(*packed);
  if (is_first) first_short_id_ = launch.id;
  next_short_id_ = launch.id + 1;
  return true;
}

bool Draft::add(const Death& death) {
  if (!can_reach(death.id) || !claim(cost_of_one_more<fb::Death>(deaths_))) return false;
  deaths_.push_back(death);
  first_id_ = first_id_.value_or(death.id);
  return true;
}

bool Draft::add(const Vitals& vitals) {
  if (!claim(cost_of_one_more<fb::Vitals>(vitals_))) return false;
  vitals_.push_back(Codec::pack(vitals));
  return true;
}

void Draft::add_chunk(link::ReliableSender& stream, link::Sequence sequence) {
  if (free_bytes_ <= chunk_overhead) return;
  chunk_ = stream.take_chunk(sequence, free_bytes_ - chunk_overhead);
  if (!chunk_.data.empty()) free_bytes_ -= chunk_overhead + (chunk_.data.size() + 3) / 4 * 4;
}

std::span<std::uint8_t> Draft::write(flatbuffers::FlatBufferBuilder& builder) const {
  const Frame frame{
      .tick = tick_,
      .id_base = short_launches_.empty() ? first_id_.value_or(LifeId{}) : first_short_id_};
  const fb::Acks acks;
  const fb::Frame packed_frame(frame.tick.value, frame.id_base.value, 0);

  builder.Clear();
  const auto poses = write_vector<fb::Pose>(builder, poses_);
  const auto short_launches = write_vector<fb::ShortLaunch>(builder, short_launches_);
  const auto deaths = write_vector<fb::Death>(
      builder, deaths_, [&](const Death& death) { return Codec::pack(death, frame); });
  const auto full_launches = write_vector<fb::FullLaunch>(
      builder, full_launches_, [&](const Launch& launch) { return codec_->pack(launch, frame); });
  const auto vitals = write_vector<fb::Vitals>(builder, vitals_);
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> stream;
  if (!chunk_.data.empty()) stream = builder.CreateVector(chunk_.data.data(), chunk_.data.size());
  builder.Finish(fb::CreateServerPacket(builder, &acks, codec_ != nullptr ? &packed_frame : nullptr,
                                        poses, short_launches, deaths, full_launches, vitals,
                                        stream, chunk_.offset, farewell_));
  assert(builder.GetSize() <= link::max_payload_size);
  return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace volley::wire
