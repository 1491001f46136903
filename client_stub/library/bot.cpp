#include "client_stub/library/bot.hpp"

namespace volley::client {
namespace {

// Seeds that are close together would start this generator off on nearly the same numbers.
std::minstd_rand generator(std::uint32_t seed) {
  std::seed_seq scrambled{seed};
  return std::minstd_rand(scrambled);
}

}  // namespace

Bot::Bot(std::uint32_t seed, link::Time now)
    : random_(generator(seed)), started_(now), next_turn_(now), first_aim_(random_angle()) {}

Intent Bot::intent(link::Time now) {
  if (now >= next_turn_) {
    heading_ = random_angle();
    next_turn_ = now + std::chrono::seconds(1);
  }
  const link::Duration full_turn = std::chrono::seconds(4);
  const Angle turned{
      static_cast<std::uint16_t>((now - started_) % full_turn * Angle::full_turn / full_turn)};
  return {.heading = heading_,
          .aim = first_aim_ + turned,
          .throttle = Intent::full_throttle,
          .buttons = fire_button};
}

Angle Bot::random_angle() { return {static_cast<std::uint16_t>(random_() >> 8)}; }

}  // namespace volley::client
