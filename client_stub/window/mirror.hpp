// The whole of the window's use of the C API: the game and this frame, in arrays that are reused.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <volley.h>

#include "client_stub/window/window.hpp"

namespace volley::window {

/// Its calls throw std::runtime_error with the library's words.
class Mirror {
 public:
  explicit Mirror(const Settings& settings);

  /// Starts a session, which `update` then moves along.
  void join();
  void update(const volley_input& input, double now);
  /// False if it could not be sent just now.
  [[nodiscard]] bool send(const char* name, const std::string& json);

  [[nodiscard]] bool has_game() const { return game.seats > 0; }
  /// Null if the seat is empty.
  [[nodiscard]] const volley_player* player(int seat) const;
  [[nodiscard]] const volley_player* own() const { return player(game.own_seat); }

  // Text in these lasts until the next update.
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
