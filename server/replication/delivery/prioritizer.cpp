#include "server/replication/delivery/prioritizer.hpp"

#include <cmath>

#include "protocol/wire/codec.hpp"

namespace volley::replication {
namespace {

// For what is no threat: in how many seconds it counts as mattering.
constexpr float own_vitals_seconds = -1;
constexpr float bookkeeping_seconds = 0.5F;
constexpr float harmless_seconds = 2;
// A repeat is put back by up to this much as the link worsens. Otherwise a client that
// acknowledges nothing would spend its budget on repeats, and the bullets that it was never sent
// could not hurt.
constexpr float repeat_penalty_seconds = 60;

constexpr std::size_t shares_of_the_round = 4;

// In the order of `Record`. A launch may turn out shorter.
constexpr auto record_bytes = std::to_array<std::uint16_t>(
    {sizeof(fb::Pose), sizeof(fb::FullLaunch), sizeof(fb::Revision), sizeof(fb::Brief),
     sizeof(fb::Vitals), sizeof(fb::Entity), sizeof(fb::Removal), sizeof(fb::Flash),
     sizeof(fb::BulletExit), sizeof(fb::Removal), sizeof(fb::Hit), sizeof(fb::Field)});
// Compact records vary, and few are longer than these.
constexpr auto compact_record_bytes =
    std::to_array<std::uint16_t>({8, 10, 12, 3, 6, 8, 3, 10, 2, 2, 9, 4});
static_assert(compact_record_bytes.size() == record_bytes.size());
static_assert(record_bytes.size() == std::variant_size_v<Record>);
static_assert(std::ranges::max(record_bytes) <= sizeof(fb::Shot));

// Whether the item comes free with the one before it.
bool is_next_pellet(const Item& before, const Item& item) {
  const auto* first = std::get_if<Launch>(&before.record);
  const auto* second = std::get_if<Launch>(&item.record);
  return first != nullptr && second != nullptr && second->pellet == first->pellet + 1 &&
         second->id == first->id + 1;
}

std::uint16_t bytes_alone(const Item& item, wire::Form form) {
  const bool is_compact = form == wire::Form::compact;
  std::size_t bytes = (is_compact ? compact_record_bytes : record_bytes)[item.record.index()];
  const auto* launch = std::get_if<Launch>(&item.record);
  if (launch != nullptr && wire::Run::suits(*launch))
    bytes = is_compact ? bytes + 7 : sizeof(fb::Shot);
  if (const auto* field = std::get_if<wire::Field>(&item.record)) bytes += field->value.size();
  if (item.plan != nullptr) bytes += 5 * (1 + item.plan->changes.size());
  const auto* pose = std::get_if<wire::Pose>(&item.record);
  const auto* entity = std::get_if<EntityState>(&item.record);
  const bool has_teleport = (pose != nullptr && pose->ticks_since_teleport) ||
                            (entity != nullptr && entity->ticks_since_teleport);
  return static_cast<std::uint16_t>(bytes + (has_teleport ? sizeof(fb::Teleport) : 0));
}

// Returns the time until it passes closest, plus what the player would need to walk into its way.
float seconds_until_met(const Kinematics& other, const Prioritizer::Viewer& viewer) {
  const auto real = [](Fixed length) { return static_cast<float>(length.raw); };
  const float x = real(viewer.kinematics.position.x - other.position.x);
  const float y = real(viewer.kinematics.position.y - other.position.y);
  const float velocity_x = real(other.velocity.x);
  const float velocity_y = real(other.velocity.y);
  const float speed_squared = velocity_x * velocity_x + velocity_y * velocity_y;
  const float walking = std::max(real(viewer.walking_speed), real(Fixed::units(1)));
  const float closing = std::max(x * velocity_x + y * velocity_y, 0.F);
  // Something slow is met sooner by walking to it.
  const float ticks = closing / (speed_squared + walking * walking);
  const float miss =
      std::sqrt(std::pow(x - velocity_x * ticks, 2.F) + std::pow(y - velocity_y * ticks, 2.F));
  const float gap = std::max(miss - real(other.reach + viewer.kinematics.reach), 0.F);
  return (ticks + gap / walking) / static_cast<float>(viewer.tick_rate);
}

float seconds_until_it_matters(const Item& item, const Prioritizer::Viewer& viewer) {
  const auto loss = static_cast<float>(viewer.loss);
  const float penalty =
      item.already_knew[viewer.seat] ? repeat_penalty_seconds * loss * loss * loss : 0;
  if (const auto* vitals = std::get_if<wire::Vitals>(&item.record);
      vitals != nullptr && vitals->seat == viewer.seat) {
    return own_vitals_seconds;
  }
  const bool is_for_show =
      std::holds_alternative<Flash>(item.record) || std::holds_alternative<HitReport>(item.record);
  if (!item.kinematics) return penalty + (is_for_show ? harmless_seconds : bookkeeping_seconds);
  // The client is showing a prediction of it, and is waiting for this.
  const auto* launch = std::get_if<Launch>(&item.record);
  if (launch != nullptr && launch->seat == viewer.seat && item.is_fresh) return bookkeeping_seconds;

  const bool is_threat =
      item.kinematics->is_harmful && item.kinematics->side != viewer.kinematics.side;
  return penalty + seconds_until_met(*item.kinematics, viewer) + (is_threat ? 0 : harmless_seconds);
}

// Returns the item's place in the round robin, which stays the same for as long as it waits.
std::uint32_t place_in_round(const Item& item) {
  const auto name_of = [](const auto& record) -> std::uint32_t {
    if constexpr (requires { record.id; }) {
      return record.id.value;
    } else if constexpr (requires { record.seat; }) {
      return record.seat;
    } else if constexpr (requires { record.key; }) {
      return record.key.subject << 13 ^ record.key.family << 5 ^ record.key.slot;
    } else {
      return record.tick.value << 16 | record.number;
    }
  };
  return static_cast<std::uint32_t>(
      mix(std::uint64_t{item.record.index()} << 32 | std::visit(name_of, item.record)));
}

}  // namespace

bool Prioritizer::fits(const SendList& send_list, std::span<const Index> items, std::size_t room) {
  if (items.size() * send_list.largest_record() <= room) return true;
  std::size_t bytes = 0;
  const Item* before = nullptr;
  for (const Index index : items) {
    const Item& item = send_list.items[index];
    if (before == nullptr || !is_next_pellet(*before, item))
      bytes += bytes_alone(item, send_list.form);
    before = &item;
  }
  return bytes <= room;
}

template <class Key>
std::size_t Prioritizer::take_best(std::span<Candidate> among, Key key, std::size_t& bytes) {
  if (among.empty()) return 0;
  const std::size_t smallest = std::ranges::min(among, {}, &Candidate::bytes).bytes;
  const auto best = among.first(std::min(among.size(), bytes / smallest));
  std::ranges::nth_element(among, among.begin() + std::ssize(best), {}, key);
  std::ranges::sort(best, {}, key);
  std::size_t count = 0;
  for (; count < best.size() && best[count].bytes <= bytes; ++count) bytes -= best[count].bytes;
  return count;
}

void Prioritizer::choose(const SendList& send_list, const Viewer& viewer, std::size_t bytes,
                         std::uint32_t& turn, std::vector<Index>& items) {
  candidates_.clear();
  for (Index at = 0; at < items.size(); ++at) {
    const Item& item = send_list.items[items[at]];
    const float seconds = seconds_until_it_matters(item, viewer);
    if (at > 0 && is_next_pellet(send_list.items[items[at - 1]], item)) {
      ++candidates_.back().count;
      candidates_.back().seconds = std::min(candidates_.back().seconds, seconds);
    } else {
      candidates_.push_back({.first = at,
                             .bytes = bytes_alone(item, send_list.form),
                             .seconds = seconds,
                             .wait = place_in_round(item) - turn});
    }
  }

  const std::size_t for_the_round =
      std::min(bytes, std::max(bytes / shares_of_the_round, send_list.largest_record()));
  bytes -= for_the_round;
  const std::size_t urgent = take_best(candidates_, &Candidate::seconds, bytes);
  bytes += for_the_round;
  const std::size_t count =
      urgent + take_best(std::span(candidates_).subspan(urgent), &Candidate::wait, bytes);
  if (count > urgent) turn += candidates_[count - 1].wait + 1;

  candidates_.resize(count);
  std::ranges::sort(candidates_, {}, &Candidate::first);
  chosen_.clear();
  for (const Candidate& candidate : candidates_) {
    std::ranges::copy(std::span(items).subspan(candidate.first, candidate.count),
                      std::back_inserter(chosen_));
  }
  items.assign(chosen_.begin(), chosen_.end());
}

}  // namespace volley::replication
