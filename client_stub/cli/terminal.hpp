// The little that the client needs of a terminal.
#pragma once

#include <string>

namespace volley::client {

struct TerminalSize {
  int columns = 80;
  int rows = 24;
};

[[nodiscard]] bool is_terminal(int descriptor);
[[nodiscard]] TerminalSize terminal_size();

/// From the 256-colour palette.
using Colour = int;

[[nodiscard]] Colour colour_of_seat(int seat);
/// As it is, if the output is no terminal or NO_COLOR is set.
[[nodiscard]] std::string coloured(Colour colour, const std::string& text);
[[nodiscard]] inline std::string in_seat_colour(int seat, const std::string& text) {
  return coloured(colour_of_seat(seat), text);
}

/// While one exists, standard output shows a screen of its own and no cursor.
class FullScreen {
 public:
  FullScreen();
  ~FullScreen();
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;

  /// Replaces what is shown. Lines that do not fit are cut.
  static void show(std::string_view lines);
};

}  // namespace volley::client
