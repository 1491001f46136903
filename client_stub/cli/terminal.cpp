#include "client_stub/cli/terminal.hpp"

#include <array>
#include <cstdlib>
#include <iostream>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace volley::client {

bool is_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {};
  return {.columns = size.ws_col, .rows = size.ws_row};
}

Colour colour_of_seat(int seat) {
  // Readable on both dark and light backgrounds.
  constexpr std::array palette{203, 40, 178, 33, 170, 37, 208, 99};
  return palette[seat % palette.size()];
}

std::string coloured(Colour colour, const std::string& text) {
  static const bool has_colours = is_terminal(STDOUT_FILENO) && std::getenv("NO_COLOR") == nullptr;
  return has_colours ? fmt::format("\x1b[38;5;{}m{}\x1b[39m", colour, text) : text;
}

// In order: the alternate screen, the cursor, and line wrapping.
FullScreen::FullScreen() { std::cout << "\x1b[?1049h\x1b[?25l\x1b[?7l" << std::flush; }
FullScreen::~FullScreen() { std::cout << "\x1b[?1049l\x1b[?25h\x1b[?7h" << std::flush; }

void FullScreen::show(std::string_view lines) {
  // Each line is erased as it is redrawn, since clearing the screen first would flicker.
  std::string frame;
  for (int row = 1, rows = terminal_size().rows; row <= rows; ++row) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    frame += fmt::format("\x1b[{};1H\x1b[K{}", row, line);
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  std::cout << frame << std::flush;
}

}  // namespace volley::client
