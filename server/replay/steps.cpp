#include "server/replay/steps.hpp"

#include "protocol/motion/mix.hpp"
#include "protocol/wire/packets.hpp"
#include "server/sim/state_hash.hpp"

namespace volley::replay {
namespace {

// An empty list is left out of its table.
template <class Items, class Pack>
auto write_list(flatbuffers::FlatBufferBuilder& builder, const Items& items, Pack pack) {
  using Packed = decltype(pack(items.front()));
  std::vector<Packed> packed;
  packed.reserve(items.size());
  for (const auto& item : items) packed.push_back(pack(item));
  if constexpr (std::is_scalar_v<Packed> || requires(Packed offset) { offset.IsNull(); }) {
    return packed.empty() ? 0 : builder.CreateVector(packed);
  } else {
    return packed.empty() ? 0 : builder.CreateVectorOfStructs(packed);
  }
}

template <class Vector, class Visit>
void for_each_in(const Vector* vector, Visit visit) {
  if (vector == nullptr) return;
  for (const auto item : *vector) visit(item);
}

stored::Intent pack_intent(const sim::SeatIntent& given) {
  const auto& [heading, aim, throttle, buttons, reach, rewind, is_missing] = given.intent;
  return {heading.raw, aim.raw, throttle, buttons, reach, rewind, given.seat, is_missing};
}

sim::SeatIntent unpack_intent(const stored::Intent& in) {
  return {in.seat(),
          {{in.heading()},
           {in.aim()},
           in.throttle(),
           in.buttons(),
           in.reach(),
           in.rewind(),
           in.is_missing()}};
}

stored::Deferral pack_deferral(const sim::Deferral& deferral) {
  const auto from = [&](int seat) {
    return static_cast<std::uint32_t>(
        (deferral.seats >> seat & sim::SeatSet(UINT32_MAX)).to_ulong());
  };
  return {deferral.bullet.value, from(0), from(32), from(64), from(96)};
}

sim::Deferral unpack_deferral(const stored::Deferral& in) {
  using Seats = sim::SeatSet;
  return {{in.bullet()},
          Seats(in.seats_0()) | Seats(in.seats_32()) << 32 | Seats(in.seats_64()) << 64 |
              Seats(in.seats_96()) << 96};
}

stored::DamageEvent pack_damage(const sim::DamageEvent& dealt) {
  const auto or_none = [](auto value) { return static_cast<std::int16_t>(value ? *value : -1); };
  const std::optional<Seat> seat = dealt.target.seat;
  return {seat ? *seat : dealt.target_id.value,
          static_cast<std::int16_t>(seat ? -1 : dealt.target.kind),
          or_none(dealt.bullet),
          or_none(dealt.shooter),
          dealt.damage,
          dealt.is_fatal};
}

bool is_possible(const sim::TickInput& input, const sim::World& world) {
  std::bitset<UINT8_MAX + 1> taken;
  for (const auto& player : world.seats) {
    if (player) taken.set(player->seat);
  }
  for (const Seat seat : input.leaves) {
    if (!taken[seat]) return false;
    taken.reset(seat);
  }
  for (const sim::Join& join : input.joins) {
    if (join.seat >= world.seats.size() || taken[join.seat]) return false;
    taken.set(join.seat);
  }
  const auto is_taken = [&](Seat seat) { return taken.test(seat); };
  return std::ranges::all_of(input.reconnections, is_taken) &&
         std::ranges::all_of(
             input.messages, [&](Seat seat) { return is_taken(seat) || input.is_leaving(seat); },
             &sim::SeatMessage::seat) &&
         std::ranges::all_of(input.intents, is_taken, &sim::SeatIntent::seat);
}

}  // namespace

std::uint32_t digest_of(const script::Match& match) {
  std::uint64_t digest = sim::quick_hash(match.world());
  const auto add = [&](const std::string& text) {
    for (const char byte : text) digest = mix(digest) + static_cast<std::uint8_t>(byte);
  };
  for (const auto& [is_value, to, name, value] : match.output().messages) add(name + value);
  std::ranges::for_each(match.output().reports, add);
  return static_cast<std::uint32_t>(mix(digest));
}

std::vector<sim::Deferral> deferrals_that_applied(const sim::World& world) {
  auto hits = world.events.deferred_hits;
  std::ranges::sort(hits);
  std::vector<sim::Deferral> deferrals;
  for (const auto& [bullet, seat] : hits) {
    if (deferrals.empty() || deferrals.back().bullet != bullet) deferrals.push_back({bullet});
    deferrals.back().seats.set(seat);
  }
  return deferrals;
}

flatbuffers::Offset<stored::Step> write_step(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::TickInput& input,
                                             const std::vector<sim::Deferral>* new_deferrals,
                                             const script::Match& match, bool has_ticked) {
  const auto as_it_is = [](Seat seat) { return seat; };
  const auto intents = write_list(builder, input.intents, pack_intent);
  const auto damage_events =
      has_ticked ? write_list(builder, match.world().events.damage_events, pack_damage) : 0;
  const auto leaves = write_list(builder, input.leaves, as_it_is);
  const auto joins = write_list(builder, input.joins, [&](const sim::Join& join) {
    const auto profile = join.profile.empty() ? 0 : builder.CreateString(join.profile);
    return stored::CreateJoin(builder, join.seat, join.is_protected,
                              builder.CreateString(join.name), join.is_bot, profile);
  });
  const auto reconnections = write_list(builder, input.reconnections, as_it_is);
  const auto messages = write_list(builder, input.messages, [&](const sim::SeatMessage& message) {
    const auto name = builder.CreateString(message.name);
    return stored::CreateMessage(builder, message.seat, name, builder.CreateString(message.value));
  });
  auto deferrals =
      new_deferrals != nullptr ? write_list(builder, *new_deferrals, pack_deferral) : 0;
  if (new_deferrals != nullptr && deferrals.IsNull())
    deferrals = builder.CreateVectorOfStructs(std::vector<stored::Deferral>());
  const auto closing = input.closing ? builder.CreateString(*input.closing) : 0;
  return stored::CreateStep(builder, match.world().tick.value, digest_of(match), intents,
                            damage_events, leaves, joins, reconnections, messages, deferrals,
                            closing);
}

bool has_same_damage(const stored::Step& step, const sim::World& world, bool has_ticked) {
  const auto fields = [](const stored::DamageEvent& one) {
    return std::tuple(one.target(), one.enemy(), one.bullet(), one.shooter(), one.damage(),
                      one.is_fatal());
  };
  std::span dealt = world.events.damage_events;
  if (!has_ticked) dealt = {};
  return std::ranges::equal(wire::items(step.damage_events()), dealt, {}, fields,
                            [&](const sim::DamageEvent& one) { return fields(pack_damage(one)); });
}

bool read_step(const stored::Step& step, const sim::World& world, sim::TickInput& input) {
  input.clear();
  if (step.deferrals() != nullptr) input.deferrals.clear();
  for_each_in(step.intents(), [&](const stored::Intent* intent) {
    input.intents.push_back(unpack_intent(*intent));
  });
  for_each_in(step.leaves(), [&](Seat seat) { input.leaves.push_back(seat); });
  for_each_in(step.joins(), [&](const stored::Join* join) {
    input.joins.push_back({.seat = join->seat(),
                           .is_protected = join->is_protected(),
                           .is_bot = join->is_bot(),
                           .name = join->name()->str(),
                           .profile = flatbuffers::GetString(join->profile())});
  });
  for_each_in(step.reconnections(), [&](Seat seat) { input.reconnections.push_back(seat); });
  for_each_in(step.messages(), [&](const stored::Message* message) {
    input.messages.push_back({message->seat(), message->name()->str(), message->value()->str()});
  });
  for_each_in(step.deferrals(), [&](const stored::Deferral* deferral) {
    input.deferrals.push_back(unpack_deferral(*deferral));
  });
  if (step.closing() != nullptr) input.closing = step.closing()->str();
  return is_possible(input, world);
}

}  // namespace volley::replay
