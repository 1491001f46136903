// What the game has said in words, by the bundled games' conventions: `say` is a banner, `choose`
// offers upgrades, and `status` has the player's own figures.
#pragma once

#include <deque>

#include "client_stub/window/mirror.hpp"

namespace volley::window {

struct Figure {
  std::string name;
  std::string value;

  friend bool operator==(const Figure&, const Figure&) = default;
};

/// JSON as a short line for a person. Text that is not JSON gives "?".
[[nodiscard]] std::string plain_text(const char* json);
/// An object's members, and then the rows of any that is a table. Rows, and a value that is no
/// object, have no name.
[[nodiscard]] std::vector<Figure> figures_in(const char* json);

struct Notices {
  struct Timed {
    std::string text;
    float seconds_left = 0;
  };

  void update(const Mirror& mirror, float seconds);
  void take(const volley_event& event, const Mirror& mirror);
  /// Answers the offer, if it has such a choice. They count from 1.
  void choose(int choice, Mirror& mirror);

  Timed banner;
  std::deque<Timed> feed;  // Who has joined or died, newest last.
  std::vector<std::string> choices;
  std::vector<Figure> own_figures;
  float hurt = 0;  // From 1 at a hit, down to 0.
};

}  // namespace volley::window
