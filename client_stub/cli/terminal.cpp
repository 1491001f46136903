#include "client_stub/cli/terminal.hpp"

#include <array>
#include <cstdlib>
#include <iostream>

#include <fmt/format.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace volley::client {

#ifdef _WIN32
bool is_terminal(Stream stream) {
  HANDLE console = GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

TerminalSize terminal_size() {
  CONSOLE_SCREEN_BUFFER_INFO console{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &console) == 0) return {};
  const SMALL_RECT& window = console.srWindow;
  return {.columns = window.Right - window.Left + 1, .rows = window.Bottom - window.Top + 1};
}
#else
bool is_terminal(Stream stream) {
  const char* kind = std::getenv("TERM");
  return isatty(static_cast<int>(stream)) != 0 &&
         (kind == nullptr || std::string_view(kind) != "dumb");
}

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {};
  return {.columns = size.ws_col, .rows = size.ws_row};
}
#endif

Colour colour_of_seat(int seat) {
  // Readable on both dark and light backgrounds.
  constexpr std::array palette{203, 40, 178, 33, 170, 37, 208, 99};
  return palette[seat % palette.size()];
}

std::string coloured(Colour colour, const std::string& text) {
  static const bool has_colours = is_terminal(Stream::output) && std::getenv("NO_COLOR") == nullptr;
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
