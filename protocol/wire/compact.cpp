#include "protocol/wire/compact.hpp"

#include "protocol/wire/compact_bodies.hpp"
#include "protocol/wire/compact_bullets.hpp"

namespace volley::wire {
namespace {

constexpr int type_bits = 4;
// A pellet may take no bits, so this bounds the work of reading one datagram.
constexpr std::size_t max_compact_records = 1 << 14;

template <class Type>
constexpr bool is_course = std::is_same_v<Type, Launch> || std::is_same_v<Type, Revision>;
template <class Type>
constexpr bool is_of_bullet =
    is_course<Type> || std::is_same_v<Type, Death> || std::is_same_v<Type, BulletExit>;

// In the order of `Record`.
constexpr auto record_types = std::to_array<RecordType>(
    {RecordType::pose, RecordType::launch, RecordType::revision, RecordType::death,
     RecordType::vitals, RecordType::entity, RecordType::removal, RecordType::flash,
     RecordType::bullet_exit, RecordType::entity_exit, RecordType::hit, RecordType::field});
static_assert(record_types.size() == std::variant_size_v<Record>);

// A section's header ends with its number of records, less one.
int count_bits(Section section) { return section.type == RecordType::pellet ? 8 : 4; }

template <class Stream>
void code_header(ValueCoder<Stream>& values, Section& section) {
  values.bits(section.type, type_bits);
  if (section.type <= RecordType::revision || section.type == RecordType::entity)
    section.has_suffix = values.flag(section.has_suffix);
  if (section.type == RecordType::posed_launch || section.type == RecordType::launch)
    section.is_shot = values.flag(section.is_shot);
}

class CompactReader {
 public:
  CompactReader(const CompactLayout& layout, Frame frame, std::span<const fb::Brief> words,
                Snapshot& out)
      : stream_(words), values_(stream_, layout, context_), out_(out) {
    context_.last.frame = frame;
    // The fields refer to these, so they must never move.
    out.field_values.reserve(4 * words.size() + FieldValue::max_bytes);
  }

  bool read_all() {
    stream_.bits(0, 1);
    for (std::size_t records = 0; stream_.is_valid() && !stream_.is_at_end();) {
      Section section;
      code_header(values_, section);
      std::size_t count = stream_.bits(0, count_bits(section)) + 1;
      records += count;
      stream_.require(records <= max_compact_records);
      for (; count > 0 && stream_.is_valid(); --count) read_one(section);
    }
    return stream_.is_valid();
  }

 private:
  void read_one(Section section) {
    switch (section.type) {
      case RecordType::pose: read(out_.poses, section); break;
      case RecordType::posed_launch:
      case RecordType::launch:
      case RecordType::pellet: read(out_.launches, section); break;
      case RecordType::revision: read(out_.revisions, section); break;
      case RecordType::death: read(out_.deaths, section); break;
      case RecordType::vitals: read(out_.vitals, section); break;
      case RecordType::entity: read(out_.entities, section); break;
      case RecordType::removal: read(out_.removals, section); break;
      case RecordType::flash: read(out_.flashes, section); break;
      case RecordType::bullet_exit: read(out_.bullet_exits, section); break;
      case RecordType::entity_exit: read(out_.entity_exits, section); break;
      case RecordType::hit: read(out_.hits, section); break;
      case RecordType::field:
        BodyCoder(values_).code(out_.fields.emplace_back(), out_.field_values);
        break;
      default: stream_.require(false);
    }
  }

  template <class Type>
  void read(std::vector<Type>& records, Section section) {
    Type& record = records.emplace_back();
    if constexpr (is_of_bullet<Type>) {
      BulletCoder(values_).code(record, section);
    } else {
      BodyCoder(values_).code(record, section);
    }
    if constexpr (is_course<Type>) {
      if (!section.has_suffix) return;
      const bool is_new = BulletCoder(values_).code(context_.plan);
      out_.plans.push_back({record.id, is_new ? std::make_shared<const Plan>(context_.plan)
                                              : out_.plans.back().plan});
    }
  }

  BitReader stream_;
  CompactContext context_;
  ValueCoder<BitReader> values_;
  Snapshot& out_;
};

}  // namespace

CompactLayout::CompactLayout(GameLayout game)
    : GameLayout(std::move(game)),
      x_bits(bits_to_count(((arena.size().x.raw - 1) >> arena.lattice_shift()) + 1)),
      y_bits(bits_to_count(((arena.size().y.raw - 1) >> arena.lattice_shift()) + 1)),
      coarse_bits(volley::coarse_bits(arena, tolerance)),
      seat_bits(bits_to_count(seats)),
      bullet_kind_bits(bits_to_count(bullets.size())),
      entity_kind_bits(bits_to_count(entity_kinds.size())) {
  const Fixed point{1 << arena.lattice_shift()};
  if (player_speed < point * 2 || player_speed > point * 125) return;
  for (Fixed shorter; 2 * squared(shorter - point) <= squared(player_speed);
       shorter = shorter + point) {
    std::int8_t& longer = walk_long_sides[walk_sides++];
    while (is_within({shorter, point * longer + point / 2}, player_speed)) ++longer;
  }
}

void CompactWriter::begin(const CompactLayout& layout, Tick tick) {
  layout_ = &layout;
  context_.last = {.frame = {.tick = tick}};
  section_room_ = 0;
  records_left_ = max_compact_records;
  stream_.clear();
}

bool CompactWriter::add(const Record& record, const Plan* plan, std::size_t most_bytes) {
  if (records_left_ == 0) return false;
  const std::size_t before = stream_.size();
  // This 0, in a datagram with no vector of poses, marks the compact form.
  if (before == 0) stream_.bits(0, 1);
  const RecordType type = record_types[record.index()];
  const bool has_new_section =
      std::visit([&](const auto& one) { return write(one, {type}, plan); }, record);
  if (stream_.size() > most_bytes / 4 * 32) {
    stream_.truncate(before);
    records_left_ = 0;
    return false;
  }
  if (!has_new_section) stream_.increment(count_place_);
  --section_room_;
  --records_left_;
  return true;
}

template <class Type>
bool CompactWriter::write(Type record, Section section, const Plan* plan) {
  ValueCoder values(stream_, *layout_, context_);
  if constexpr (std::is_same_v<Type, Launch>) section = BulletCoder(values).section_for(record);
  if constexpr (is_course<Type>) section.has_suffix = plan != nullptr;
  if constexpr (requires { record.ticks_since_teleport; })
    section.has_suffix = record.ticks_since_teleport.has_value();

  const bool is_new_section = section != section_ || section_room_ == 0;
  if (is_new_section) {
    code_header(values, section);
    section_ = section;
    section_room_ = 1U << count_bits(section);
    count_place_ = stream_.size();
    stream_.bits(0, count_bits(section));
  }
  if constexpr (is_of_bullet<Type>) {
    BulletCoder(values).code(record, section);
    if (is_course<Type> && plan != nullptr) BulletCoder(values).code(*plan);
  } else if constexpr (std::is_same_v<Type, Field>) {
    std::string unread;
    BodyCoder(values).code(record, unread);
  } else {
    BodyCoder(values).code(record, section);
  }
  return is_new_section;
}

bool read_compact(const CompactLayout& layout, Frame frame, std::span<const fb::Brief> words,
                  Snapshot& out) {
  return CompactReader(layout, frame, words, out).read_all();
}

}  // namespace volley::wire
