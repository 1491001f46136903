#include "client_stub/window/camera.hpp"

#include <algorithm>

namespace volley::window {
namespace {

constexpr float look_ahead = 40;
// How much of what lies beyond the arena's edge may show.
constexpr float edge_margin = 120;
// How much of the window the whole arena takes.
constexpr float arena_share = 0.94F;

float scale_for(const volley_game& game, Point pixels) {
  constexpr Point usual_view{1500, 840};
  const float usual = std::max(pixels.x / usual_view.x, pixels.y / usual_view.y);
  if (game.view_width <= 0) return usual;
  return std::max({usual, pixels.x / game.view_width, pixels.y / game.view_height});
}

float kept_inside(float centre, float half_view, float side) {
  const float nearest = std::min(half_view - edge_margin, side / 2);
  return std::clamp(centre, nearest, side - nearest);
}

// Keeps the window inside the area of interest, beyond which the server sends no objects.
float kept_in_view(float centre, float player, float half_view, float interest_size) {
  const float slack = std::max(interest_size / 2 - half_view, 0.0F);
  return interest_size > 0 ? std::clamp(centre, player - slack, player + slack) : centre;
}

}  // namespace

void Camera::update(const Mirror& mirror, Point window_pixels, float seconds) {
  const volley_game& game = mirror.game;
  shake_ *= std::exp2(-seconds / 0.06F);
  for (const volley_event& event : mirror.events) {
    if (event.type == VOLLEY_EVENT_LEVEL) centre_.reset();
    if (event.type == VOLLEY_EVENT_HIT && event.seat == game.own_seat) shake_ = 6;
  }
  const volley_player* player = mirror.focus();
  if (player == nullptr && game.is_spectator != 0) {
    transform_.scale =
        arena_share * std::min(window_pixels.x / game.width, window_pixels.y / game.height);
    transform_.origin =
        (Point{game.width, game.height} - window_pixels * (1 / transform_.scale)) * 0.5F;
    centre_.reset();
  }
  if (player == nullptr || (player->flags & VOLLEY_IN_VIEW) == 0) return;

  transform_.scale = scale_for(game, window_pixels);
  const Point half_view = window_pixels * (0.5F / transform_.scale);
  const Point ahead = place_of(*player) + Point::polar(look_ahead, player->angle);
  const Point goal{kept_in_view(kept_inside(ahead.x, half_view.x, game.width), player->x,
                                half_view.x, game.view_width),
                   kept_in_view(kept_inside(ahead.y, half_view.y, game.height), player->y,
                                half_view.y, game.view_height)};
  const Point centre = goal + (centre_.value_or(goal) - goal) * std::exp2(-seconds / 0.09F);
  centre_ = centre;
  shake_angle_ = std::fmod(shake_angle_ + 2.4F, full_turn);
  transform_.origin = centre - half_view + Point::polar(shake_, shake_angle_);
}

}  // namespace volley::window
