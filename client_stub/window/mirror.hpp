// The window's copy of the game and of this frame, in reused arrays. All of the window's calls of
// the C API are in this class.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <volley.h>

#include "client_stub/window/palette.hpp"
#include "client_stub/window/window.hpp"

namespace volley::window {

/// Methods throw std::runtime_error with the library's error message.
class Mirror {
 public:
  explicit Mirror(const Settings& settings);

  /// Starts a session, which `update` then advances.
  void join();
  void update(const volley_input& input, double now);
  /// Returns false if the message could not be sent just now.
  [[nodiscard]] bool send(const char* name, const std::string& json);
  /// For a spectator: goes from the whole arena to each player in turn, and back.
  void follow_next();

  [[nodiscard]] bool has_game() const { return game.seats > 0; }
  /// Null if the seat is empty.
  [[nodiscard]] const volley_player* player(int seat) const;
  [[nodiscard]] const volley_player* own() const { return player(game.own_seat); }
  /// The local player, or the one that a spectator follows. Null if there is neither.
  [[nodiscard]] const volley_player* focus() const {
    return game.is_spectator != 0 ? player(followed_) : own();
  }

  /// Valid until the next call. `id` is a seat for a player.
  [[nodiscard]] const std::vector<volley_field>& fields(volley_category category,
                                                        std::uint32_t id) const;
  /// The colour that a kind's data gives as `tint = "#rrggbb"`, or else `usual`.
  [[nodiscard]] Colour tint(std::int32_t category, int kind, Colour usual) const;

  // The strings in these are valid until the next update.
  volley_status status{};
  volley_game game{};
  std::vector<volley_wall> walls, low_walls;
  std::vector<volley_kind> enemy_kinds, pickup_kinds, entity_kinds, bullet_kinds, weapon_kinds,
      classes, buttons;
  std::vector<volley_bullet> bullets;
  std::vector<volley_entity> enemies, pickups, entities;
  std::vector<volley_weapon> weapons;
  std::vector<volley_player> players;
  std::vector<volley_value> values;
  std::vector<volley_event> events;

 private:
  void check(volley_result result) const;
  template <class Item, class Getter, class... Arguments>
  void read(std::vector<Item>& items, Getter get, Arguments... arguments) const;
  void read_kinds(std::vector<volley_kind>& kinds, volley_category category, bool is_new);

  const Settings& settings_;
  std::unique_ptr<volley_client, decltype(&volley_destroy)> client_;
  int followed_ = VOLLEY_NO_SEAT;
  mutable std::vector<volley_field> fields_;
  std::map<std::pair<std::int32_t, int>, Colour> tints_;  // By category and kind.
};

}  // namespace volley::window
