#include "client_stub/window/overlay.hpp"

#include <fmt/format.h>

namespace volley::window {
namespace {

// Draws the active bullets, then the parked slots, with a mark at each cap.
void draw_pool_bar(Painter& painter, const volley_status& status, Area area) {
  const std::uint32_t held = status.pool_active + status.pool_parked;
  const auto whole = static_cast<float>(std::max({status.pool_soft_cap, held, 1U}));
  const auto width_of = [&](std::uint32_t count) {
    return area.size.x * static_cast<float>(count) / whole;
  };
  const bool is_full = status.pool_hard_cap > 0 && status.pool_active >= status.pool_hard_cap;
  painter.bar(area, static_cast<float>(held) / whole, palette::own.faded(0.25F));
  painter.fill({area.corner, {width_of(status.pool_active), area.size.y}},
               is_full ? palette::danger : palette::own);
  for (const std::uint32_t cap : {status.pool_hard_cap, status.pool_soft_cap}) {
    painter.fill({area.corner + Point{width_of(cap) - 1, -3}, {2, area.size.y + 6}}, palette::text);
  }
}

}  // namespace

void draw_overlay(Painter& painter, const Mirror& mirror, Point bottom_left) {
  constexpr Point size{270, 136};
  constexpr float padding = 12;
  constexpr float room = size.x - 2 * padding;
  const volley_status& status = mirror.status;
  const Area panel{bottom_left - Point{0, size.y}, size};
  painter.fill(panel, palette::panel);
  const auto row = [&](float y, const std::string& left, const std::string& right, Colour colour) {
    const Point start = panel.corner + Point{padding, y};
    const float taken = painter.text(left, start, 12, palette::dim);
    painter.text(right, start + Point{room, 0}, 12, colour, Painter::Align::right,
                 room - taken - 8);
  };

  row(16, "your pool",
      fmt::format("{} active, caps {}/{}", status.pool_active, status.pool_hard_cap,
                  status.pool_soft_cap),
      palette::text);
  draw_pool_bar(painter, status, {panel.corner + Point{padding, 31}, {room, 9}});
  row(56, fmt::format("{} parked", status.pool_parked),
      fmt::format("{} refused", status.pool_refused),
      status.pool_refused > 0 ? palette::gold : palette::dim);
  row(82, "link",
      fmt::format("{:.0f} ms, {:.0f}% lost, {:.1f} kB/s", status.round_trip * 1000,
                  status.loss * 100, status.bytes_per_second / 1000),
      palette::text);
  row(101, "corrections", std::to_string(status.corrections), palette::text);
  row(120, "in the room",
      fmt::format("bullets {}, enemies {}", mirror.bullets.size(), mirror.enemies.size()),
      palette::text);
}

}  // namespace volley::window
