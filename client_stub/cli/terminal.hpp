// Terminal helpers: size, colours, and full-screen output.
#pragma once

#include <cstdint>
#include <string>

namespace volley::client {

struct TerminalSize {
  int columns = 80;
  int rows = 24;
};

enum class Stream : std::uint8_t { output = 1, errors = 2 };

/// Whether the stream is shown on a screen that follows escape sequences.
[[nodiscard]] bool is_terminal(Stream stream);
[[nodiscard]] TerminalSize terminal_size();

/// An index into the 256-colour palette.
using Colour = int;

[[nodiscard]] Colour colour_of_seat(int seat);
/// Returns the text in colour, or unchanged if the output is not a terminal or NO_COLOR is set.
[[nodiscard]] std::string coloured(Colour colour, const std::string& text);
[[nodiscard]] inline std::string in_seat_colour(int seat, const std::string& text) {
  return coloured(colour_of_seat(seat), text);
}

/// While this object exists, standard output uses the alternate screen and hides the cursor.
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
