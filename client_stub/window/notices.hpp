// The text that the HUD shows. By the bundled games' conventions, the message `say` is a banner,
// `choose` offers upgrades, and `status` has the player's own figures.
#pragma once

#include <deque>

#include "client_stub/window/mirror.hpp"

namespace volley::window {

struct Figure {
  std::string name;
  std::string value;

  friend bool operator==(const Figure&, const Figure&) = default;
};

/// Formats JSON as one short, readable line. Returns "?" for invalid JSON.
[[nodiscard]] std::string plain_text(const char* json);
/// Returns an object's members as figures, followed by the rows of any member that is a table (an
/// array of arrays or objects). Rows have no name, nor has a value that is not an object.
[[nodiscard]] std::vector<Figure> figures_in(const char* json);

struct Notices {
  struct Timed {
    std::string text;
    float seconds_left = 0;
  };

  void update(const Mirror& mirror, float seconds);
  void take(const volley_event& event, const Mirror& mirror);
  /// Sends the player's choice, counted from 1, if it is one of those on offer.
  void choose(int choice, Mirror& mirror);

  Timed banner;
  std::deque<Timed> feed;  // Who has joined or died, newest last.
  std::vector<std::string> choices;
  std::vector<Figure> own_figures;
  float hurt = 0;  // The strength of the damage flash: 1 at a hit, fading to 0.
};

}  // namespace volley::window
