// The colours. Whatever can hurt the player is warm, and whatever cannot is cool.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <volley.h>

namespace volley::window {

struct Colour {
  std::uint32_t rgb = 0;
  float opacity = 1;

  [[nodiscard]] constexpr Colour faded(float to) const {
    return {rgb, opacity * std::clamp(to, 0.0F, 1.0F)};
  }
};

namespace palette {

constexpr Colour beyond{0x04050a};
constexpr Colour ground{0x0b0f1e};
constexpr Colour grid{0x161e3a};
constexpr Colour wall{0x1a2347};
constexpr Colour wall_edge{0x4a63c8};
constexpr Colour low_wall{0x10284a};
constexpr Colour prop{0xc9a36b};
constexpr Colour panel{0x05070f, 0.78F};
constexpr Colour white{0xffffff};
constexpr Colour text{0xe6ecff};
constexpr Colour dim{0x8b97bd};
constexpr Colour own{0x4de8ff};
constexpr Colour good{0x58f09a};
constexpr Colour gold{0xffd45a};
constexpr Colour danger{0xff4560};

[[nodiscard]] inline Colour warm(int number) {
  constexpr auto colours =
      std::to_array<std::uint32_t>({0xff4d6d, 0xff9a3c, 0xff52d9, 0xffcf40, 0xff6b3d, 0xff5c9e});
  return {colours[static_cast<unsigned>(number) % colours.size()]};
}

[[nodiscard]] inline Colour cool(int number) {
  constexpr auto colours = std::to_array<std::uint32_t>(
      {0x45c8ff, 0x5cf5b0, 0x9a8cff, 0xa8f060, 0x5a8cff, 0x40f0e0, 0xc0d8ff});
  return {colours[static_cast<unsigned>(number) % colours.size()]};
}

[[nodiscard]] inline Colour of(const volley_player& player) {
  if ((player.flags & VOLLEY_OWN) != 0) return own;
  return (player.flags & VOLLEY_HOSTILE) != 0 ? warm(player.seat) : cool(player.seat % 4 + 1);
}

[[nodiscard]] inline Colour of(const volley_bullet& bullet) {
  if ((bullet.flags & VOLLEY_HOSTILE) == 0) return cool(bullet.kind);
  return warm(bullet.seat == VOLLEY_NO_SEAT ? bullet.kind : bullet.seat);
}

[[nodiscard]] inline Colour of_pickup(int kind) {
  constexpr auto colours = std::to_array<std::uint32_t>({0x6affe6, 0xd8ff6a, good.rgb});
  return {colours[static_cast<unsigned>(kind) % colours.size()]};
}

}  // namespace palette
}  // namespace volley::window
