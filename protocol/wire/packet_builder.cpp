#include "protocol/wire/packet_builder.hpp"

#include "protocol/wire/packets.hpp"

namespace volley::wire {
namespace {

constexpr std::size_t chunk_overhead = vector_overhead + sizeof(link::Chunk::offset);
// A vtable ends with the last field that is present. Poses and briefs come first,
// so a datagram with no more than those has this much more room.
constexpr std::size_t short_vtable_saving =
    (fb::ServerPacket::VT_FIELD_VALUES - fb::ServerPacket::VT_BRIEFS) / 4 * 4;
// The last fields are those of version 2, and a datagram with none of them keeps this much of that.
constexpr std::size_t version_1_saving =
    (fb::ServerPacket::VT_FIELD_VALUES - fb::ServerPacket::VT_TELEPORTS) / 4 * 4;

template <class Struct>
constexpr std::size_t saving_with = version_1_saving;
template <>
constexpr std::size_t saving_with<fb::Pose> = short_vtable_saving;
template <>
constexpr std::size_t saving_with<fb::Brief> = short_vtable_saving;
template <>
constexpr std::size_t saving_with<fb::Hit> = 0;
template <>
constexpr std::size_t saving_with<fb::Field> = 0;

template <class List>
std::size_t cost_of_more(const List& list, std::size_t more = 1) {
  const auto padded = [](std::size_t count) {
    return (count * sizeof(typename List::Packed) + 3) / 4 * 4;
  };
  const std::size_t count = list.records.size();
  return padded(count + more) - padded(count) + (count == 0 && more > 0 ? vector_overhead : 0);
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

PacketBuilder::PacketBuilder() {
  const auto reserve = []<class List>(List& list) {
    list.records.reserve(link::max_payload_size / sizeof(typename List::Packed));
  };
  std::apply([&](auto&... list) { (reserve(list), ...); }, lists());
}

void PacketBuilder::begin() {
  codec_ = nullptr;
  free_bytes_ = link::max_payload_size - overhead;
  saved_bytes_ = 0;
  own_ = {};
  most_bytes_ = link::max_payload_size;
  first_id_.reset();
  first_short_id_.reset();
  posed_.reset();
  if (std::exchange(form_, Form::plain) == Form::plain)
    std::apply([](auto&... list) { (list.records.clear(), ...); }, lists());
  chunk_ = {};
  set_farewell(fb::Farewell::None);
}

void PacketBuilder::begin(const Codec& codec, Tick tick, Form form, const OwnShape& own) {
  begin();
  codec_ = &codec;
  tick_ = tick;
  own_ = own;
  form_ = form;
  if (form == Form::compact) compact_.begin(codec.compact_layout(), tick);
  if (!own.has_build && own.handled_arms == 0)
    saved_bytes_ = own.bytes() == 0 ? short_vtable_saving : version_1_saving;
  free_bytes_ = free_bytes_ + saved_bytes_ - own.bytes();
}

template <class Item, class Struct>
inline bool PacketBuilder::append(List<Item, Struct>& list, const Item& record) {
  const std::size_t saving = std::min(saved_bytes_, saving_with<Struct>);
  const std::size_t cost = cost_of_more(list) + saved_bytes_ - saving;
  if (cost > free_bytes_) return false;
  free_bytes_ -= cost;
  saved_bytes_ = saving;
  list.records.push_back(record);
  return true;
}

template <class Item, class Struct>
inline bool PacketBuilder::append(List<Item, Struct>& list, const Item& record, LifeId id) {
  if (!is_near_first_id(id, id_reach) || !append(list, record)) return false;
  if (!first_id_) first_id_ = id;
  return true;
}

template <class Item, class Struct>
bool PacketBuilder::append_with_teleport(List<Item, Struct>& list, const Item& record,
                                         std::size_t name, std::optional<std::uint8_t> age) {
  if (!age) return append(list, record);
  return cost_of_more(list) + cost_of_more(teleports_) + saved_bytes_ -
                 std::min(saved_bytes_, version_1_saving) <=
             free_bytes_ &&
         append(list, record) &&
         append(teleports_, fb::Teleport(static_cast<std::uint8_t>(name), *age));
}

// Within half the reach, so that any such id can serve as the datagram's base.
bool PacketBuilder::is_near_first_id(LifeId id, std::int32_t reach) const {
  return std::abs(std::int64_t{id - first_id_.value_or(id)}) < reach / 2;
}

bool PacketBuilder::add(const Record& record, const Plan* plan) {
  if (form_ == Form::compact) return add_compact(record, plan);
  return std::visit([this](const auto& one) { return add_plain(one); }, record);
}

// The stream takes the place of the briefs, whose vector needs only a short vtable.
bool PacketBuilder::add_compact(const Record& record, const Plan* plan) {
  const auto taken = [this] {
    return compact_.words().empty() ? 0 : vector_overhead + compact_.words().size_bytes();
  };
  const std::size_t others = size() - taken();
  if (others + vector_overhead > most_bytes_ ||
      !compact_.add(record, plan, most_bytes_ - others - vector_overhead))
    return false;
  free_bytes_ = link::max_payload_size - others - taken();
  return true;
}

bool PacketBuilder::add_plain(const Pose& pose) {
  if (!append_with_teleport(poses_, codec_->pack(pose), pose.seat, pose.ticks_since_teleport))
    return false;
  posed_[pose.seat] = true;
  pose_of_[pose.seat] = pose;
  return true;
}

bool PacketBuilder::add_plain(const Launch& launch) {
  if (!Run::suits(launch)) {
    const bool is_posed = is_players(launch.seat) && posed_[launch.seat];
    const PackedLaunch packed =
        codec_->pack_short(launch, is_posed ? &pose_of_[launch.seat] : nullptr, tick_);
    return (packed.has_brief && add_short(packed)) ||
           (packed.has_medium && is_near_first_id(launch.id, codec_->medium_reach()) &&
            append(medium_launches_, packed, launch.id)) ||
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

bool PacketBuilder::add_short(const PackedLaunch& launch) {
  const bool is_first = !first_short_id_;
  // The first short launch's id becomes `id_base`, which medium launches must stay in reach of.
  if (is_first && !is_near_first_id(launch.id, codec_->medium_reach())) return false;
  const auto packed = codec_->with_id_gap(launch.brief, is_first ? 0 : launch.id - next_short_id_);
  if (!packed || !append(briefs_, Brief(*packed), launch.id)) return false;
  if (is_first) first_short_id_ = launch.id;
  next_short_id_ = launch.id + 1;
  return true;
}

bool PacketBuilder::add_plain(const Revision& revision) {
  return append(revisions_, revision, revision.id);
}
bool PacketBuilder::add_plain(const Death& death) {
  return append(briefs_, Brief(death), death.id);
}
bool PacketBuilder::add_plain(const Vitals& vitals) { return append(vitals_, vitals); }
bool PacketBuilder::add_plain(const EntityState& entity) {
  static_assert(max_seats + link::max_payload_size / sizeof(fb::Entity) <= UINT8_MAX);
  return append_with_teleport(entities_, entity, max_seats + entities_.records.size(),
                              entity.ticks_since_teleport);
}
bool PacketBuilder::add_plain(const Removal& removal) { return append(removals_, removal); }
bool PacketBuilder::add_plain(const Flash& flash) { return append(flashes_, flash); }
bool PacketBuilder::add_plain(const BulletExit& exit) {
  return append(bullet_exits_, exit, exit.id);
}
bool PacketBuilder::add_plain(const EntityExit& exit) { return append(entity_exits_, exit); }

bool PacketBuilder::add_plain(const HitReport& hit) { return append(hits_, hit); }

bool PacketBuilder::add_plain(const Field& field) {
  const std::size_t value_cost = cost_of_more(field_values_, field.value.size());
  if (cost_of_more(fields_) + value_cost + saved_bytes_ > free_bytes_) return false;
  free_bytes_ -= value_cost;
  std::ranges::copy(field.value, std::back_inserter(field_values_.records));
  return append(fields_, Codec::pack(field, {}));
}

void PacketBuilder::add_chunk(link::ReliableSender& stream, link::Sequence sequence,
                              std::size_t most_bytes) {
  const std::size_t limit = std::min(most_bytes, link::max_payload_size) / 4 * 4;
  const std::size_t saving = std::min(saved_bytes_, version_1_saving);
  const std::size_t fixed_cost = saved_bytes_ - saving + chunk_overhead;
  if (size() + fixed_cost >= limit) return;
  chunk_ = stream.take_chunk(sequence, limit - size() - fixed_cost);
  if (chunk_.data.empty()) return;
  free_bytes_ -= fixed_cost + (chunk_.data.size() + 3) / 4 * 4;
  saved_bytes_ = saving;
}

void PacketBuilder::write_plain(flatbuffers::FlatBufferBuilder& builder, Frame frame,
                                Vectors& out) const {
  const auto pack = [this, frame](const auto& record) { return codec_->pack(record, frame); };
  const auto put = [&out](flatbuffers::voffset_t field, auto vector) {
    out.emplace_back(field, vector.Union());
  };
  using Packet = fb::ServerPacket;
  put(Packet::VT_POSES, write_vector(builder, poses_));
  put(Packet::VT_BRIEFS, write_vector(builder, briefs_, [&](const Brief& brief) {
        const auto* death = std::get_if<Death>(&brief);
        return death != nullptr ? pack(*death) : std::get<fb::Brief>(brief);
      }));
  put(Packet::VT_MEDIUM_LAUNCHES, write_vector(builder, medium_launches_, pack));
  put(Packet::VT_FULL_LAUNCHES, write_vector(builder, full_launches_, pack));
  put(Packet::VT_VITALS, write_vector(builder, vitals_, pack));
  put(Packet::VT_ENTITIES, write_vector(builder, entities_, pack));
  put(Packet::VT_REMOVALS, write_vector(builder, removals_, pack));
  put(Packet::VT_SHOTS, write_vector(builder, runs_, pack));
  put(Packet::VT_REVISIONS, write_vector(builder, revisions_, pack));
  put(Packet::VT_FLASHES, write_vector(builder, flashes_, pack));
  put(Packet::VT_BULLET_EXITS, write_vector(builder, bullet_exits_, pack));
  put(Packet::VT_ENTITY_EXITS, write_vector(builder, entity_exits_, pack));
  put(Packet::VT_TELEPORTS, write_vector(builder, teleports_));
  put(Packet::VT_HITS, write_vector(builder, hits_, pack));
  put(Packet::VT_FIELDS, write_vector(builder, fields_));
  if (!field_values_.records.empty())
    put(Packet::VT_FIELD_VALUES, builder.CreateVector(field_values_.records));
}

std::span<std::uint8_t> PacketBuilder::write(flatbuffers::FlatBufferBuilder& builder) const {
  using Packet = fb::ServerPacket;
  static const std::array<fb::Arm, max_weapons_held> arms;
  static const std::array<fb::HandlingState, max_weapons_held> states;
  const Frame frame{.tick = tick_,
                    .id_base = form_ == Form::compact
                                   ? compact_.id_base()
                                   : first_short_id_.value_or(first_id_.value_or(LifeId{}))};

  builder.Clear();
  Vectors vectors;
  const auto put = [&](flatbuffers::voffset_t field, auto vector) {
    vectors.emplace_back(field, vector.Union());
  };
  if (form_ == Form::plain) {
    write_plain(builder, frame, vectors);
  } else if (const std::span words = compact_.words(); !words.empty()) {
    put(Packet::VT_BRIEFS, builder.CreateVector(words.data(), words.size()));
  }
  if (own_.more_arms > 0)
    put(Packet::VT_MORE_ARMS, builder.CreateVectorOfStructs(arms.data(), own_.more_arms));
  if (own_.handled_arms > 0)
    put(Packet::VT_HANDLING, builder.CreateVectorOfStructs(states.data(), own_.handled_arms));
  if (!chunk_.data.empty())
    put(Packet::VT_STREAM, builder.CreateVector(chunk_.data.data(), chunk_.data.size()));

  const auto reason = farewell_reason_.empty() ? 0 : builder.CreateString(farewell_reason_);
  fb::ServerPacketBuilder packet(builder);
  for (const auto& [field, vector] : vectors) builder.AddOffset(field, vector);
  const fb::Acks acks;
  const fb::Frame packed_frame(acks, frame.tick.value, frame.id_base.value, 0, 0, 0, 0, {});
  const fb::Dash dash;
  const fb::Boost boost;
  const fb::Build build;
  packet.add_frame(codec_ != nullptr ? &packed_frame : nullptr);
  packet.add_acks(codec_ == nullptr ? &acks : nullptr);
  packet.add_dash(own_.has_dash ? &dash : nullptr);
  packet.add_boost(own_.has_boost ? &boost : nullptr);
  packet.add_build(own_.has_build ? &build : nullptr);
  packet.add_farewell_reason(reason);
  packet.add_stream_offset(chunk_.offset);
  packet.add_farewell(farewell_);
  builder.Finish(packet.Finish());
  assert(builder.GetSize() <= size() || !farewell_reason_.empty());
  return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace volley::wire
