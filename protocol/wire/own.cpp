#include "protocol/wire/own.hpp"

#include "protocol/wire/bits.hpp"
#include "protocol/wire/packets.hpp"

namespace volley::wire {
namespace {

constexpr int condition_bits = 2;
constexpr int arm_count_bits = 4;
constexpr int remainder_bits = 12;
constexpr std::uint8_t no_input = UINT8_MAX;

fb::Arm pack_arm(const Arm& arm) {
  return {arm.trigger.cooldown, arm.shots, arm.weapon, arm.capped};
}

fb::HandlingState pack_handling(const HandlingState& state) {
  const auto bits =
      Bits().put(state.is_stowed, 1).put(state.holds_switch, 1).packed<std::uint8_t>();
  return {state.spent,
          state.drawn,
          state.reload_ticks_left,
          state.charged_ticks,
          state.switch_ticks_left,
          bits,
          state.cancelled};
}

HandlingState unpack_handling(const fb::HandlingState& state) {
  Bits bits(state.bits());
  return {state.spent(),       state.drawn(),      state.reload_left(), state.charged(),
          state.switch_left(), bits.take<bool>(1), bits.take<bool>(1),  state.cancelled()};
}

void stamp_frame(fb::Frame& frame, const Own& own) {
  const std::int32_t age = own.input ? Tick{frame.tick()} - own.input->arrival : no_input;
  // During a pause the age can be negative, since the input's tick has not run yet.
  frame.mutate_input_age(age >= 0 && age < no_input ? static_cast<std::uint8_t>(age) : no_input);
  frame.mutate_input_slack(static_cast<std::int16_t>(
      std::clamp(own.input ? own.input->slack : 0, INT16_MIN, INT16_MAX)));

  Bits bits;
  bits.put(own.condition, condition_bits).put(own.life, Own::life_bits);
  bits.put(own.arms.size(), arm_count_bits);
  bits.put_signed(own.remainder.x.raw, remainder_bits);
  bits.put_signed(own.remainder.y.raw, remainder_bits);
  frame.mutate_own(bits.packed());
  frame.mutable_first_arm() = pack_arm(own.arms.size() > 0 ? own.arms[0] : Arm{});
}

bool is_possible(const Own& own, std::size_t weapons) {
  const auto is_factor = [](Ratio ratio) {
    return ratio.raw >= 0 && ratio.raw <= Ratio::most * Ratio::one;
  };
  const auto is_speed = [](Fixed along) {
    return along >= Fixed{} - max_speed && along <= max_speed;
  };
  return is_speed(own.momentum.x) && is_speed(own.momentum.y) && is_factor(own.speed) &&
         is_factor(own.rate) && own.pellets >= -max_pellets && own.pellets <= max_pellets &&
         own.dash.cooldown_ticks_left >= 0 &&
         std::ranges::all_of(own.arms, [weapons](const Arm& arm) {
           return arm.weapon < weapons && arm.trigger.cooldown >= 0;
         });
}

}  // namespace

void OwnShape::widen_for(const Own& own) {
  const Dash& dash = own.dash;
  has_dash = has_dash || dash.moving() || dash.invulnerable() || dash.cooldown_ticks_left > 0;
  has_boost = has_boost || own.speed != Ratio{} || own.rate != Ratio{} || own.pellets != 0;
  has_build = has_build || own.momentum != Vec{} || own.radius != Fixed{} || own.player_class != 0;
  more_arms = std::max(more_arms + 1, own.arms.size()) - 1;
  for (std::size_t at = handled_arms; at < own.arms.size(); ++at) {
    if (own.arms[at].handling != HandlingState{}) handled_arms = at + 1;
  }
}

std::size_t OwnShape::bytes() const {
  return (has_dash ? sizeof(fb::Dash) : 0) + (has_boost ? sizeof(fb::Boost) : 0) +
         (has_build ? sizeof(fb::Build) : 0) +
         (more_arms > 0 ? vector_overhead + more_arms * sizeof(fb::Arm) : 0) +
         (handled_arms > 0 ? vector_overhead + handled_arms * sizeof(fb::HandlingState) : 0);
}

void stamp_own(std::span<std::uint8_t> payload, const Own& own) {
  auto& packet = *flatbuffers::GetMutableRoot<fb::ServerPacket>(payload.data());
  stamp_frame(*packet.mutable_frame(), own);
  if (fb::Dash* dash = packet.mutable_dash()) {
    *dash = {own.dash.cooldown_ticks_left, static_cast<std::uint16_t>(own.dash.ticks_left),
             static_cast<std::uint16_t>(own.dash.invulnerable_ticks_left), own.dash.heading.raw};
  }
  if (fb::Boost* boost = packet.mutable_boost())
    *boost = {own.speed.raw, own.rate.raw, own.pellets};

  if (fb::Build* build = packet.mutable_build())
    *build = {own.momentum.x.raw, own.momentum.y.raw, own.radius.raw, own.player_class};
  // Unused entries are cleared, or they would reveal the previous client's weapons.
  auto* more_arms = packet.mutable_more_arms();
  for (flatbuffers::uoffset_t at = 0; at < items(more_arms).size(); ++at) {
    *more_arms->GetMutableObject(at) =
        pack_arm(at + 1 < own.arms.size() ? own.arms[at + 1] : Arm{});
  }
  auto* handling = packet.mutable_handling();
  for (flatbuffers::uoffset_t at = 0; at < items(handling).size(); ++at) {
    *handling->GetMutableObject(at) =
        pack_handling(at < own.arms.size() ? own.arms[at].handling : HandlingState{});
  }
}

bool unpack_own(const fb::ServerPacket& packet, std::size_t weapons, std::optional<Own>& out) {
  const fb::Frame& frame = *packet.frame();
  out.reset();
  if (frame.own() == 0) return true;

  Bits bits(frame.own());
  Own& own = out.emplace();
  own.condition = bits.take<Own::Condition>(condition_bits);
  own.life = bits.take<std::uint8_t>(Own::life_bits);
  const auto arm_count = bits.take<std::size_t>(arm_count_bits);
  own.remainder.x = {bits.take_signed(remainder_bits)};
  own.remainder.y = {bits.take_signed(remainder_bits)};

  const auto more_arms = items(packet.more_arms());
  if (arm_count > std::min(max_weapons_held, more_arms.size() + 1)) return false;
  for (std::size_t at = 0; at < arm_count; ++at) {
    const fb::Arm& arm = at == 0 ? frame.first_arm() : more_arms[at - 1];
    const auto handling = items(packet.handling());
    own.arms.push_back({{arm.cooldown()},
                        arm.shots(),
                        arm.weapon(),
                        arm.capped(),
                        false,
                        at < handling.size() ? unpack_handling(handling[at]) : HandlingState{}});
  }
  if (const fb::Dash* dash = packet.dash()) {
    own.dash = {
        dash->moving_left(), dash->invulnerable_left(), dash->cooldown_left(), {dash->heading()}};
  }
  if (const fb::Boost* boost = packet.boost()) {
    own.speed = {boost->speed()};
    own.rate = {boost->rate()};
    own.pellets = boost->pellets();
  }
  if (const fb::Build* build = packet.build()) {
    own.momentum = {{build->momentum_x()}, {build->momentum_y()}};
    own.radius = {build->radius()};
    own.player_class = build->player_class();
  }
  if (frame.input_age() != no_input) {
    own.input = {.arrival = Tick{frame.tick()} - frame.input_age(), .slack = frame.input_slack()};
  }
  return is_possible(own, weapons);
}

}  // namespace volley::wire
