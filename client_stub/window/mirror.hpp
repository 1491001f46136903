// The window's copy of the game and of this frame, in reused arrays. All of the window's calls of
// the C API are in this class.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <volley.h>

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

  [[nodiscard]] bool has_game() const { return game.seats > 0; }
  /// Null if the seat is empty.
  [[nodiscard]] const volley_player* player(int seat) const;
  [[nodiscard]] const volley_player* own() const { return player(game.own_seat); }

  // The strings in these are valid until the next update.
  volley_status status{};
  volley_game game{};
  std::vector<volley_wall> walls;
  std::vector<volley_kind> enemy_kinds, pickup_kinds;
  std::vector<volley_bullet> bullets;
  std::vector<volley_entity> enemies, pickups;
  std::vector<volley_player> players;
  std::vector<volley_value> values;
  std::vector<volley_event> events;

 private:
  void check(volley_result result) const;
  template <class Item, class Getter, class... Arguments>
  void read(std::vector<Item>& items, Getter get, Arguments... arguments);

  const Settings& settings_;
  std::unique_ptr<volley_client, decltype(&volley_destroy)> client_;
};

}  // namespace volley::window
