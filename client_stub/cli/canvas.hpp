// A picture of an arena made of text: Braille dots, with letters on top.
#pragma once

#include <vector>

#include "client_stub/cli/terminal.hpp"
#include "protocol/motion/angle.hpp"
#include "protocol/motion/geometry.hpp"

namespace volley::client {

class Canvas {
 public:
  /// Makes the largest canvas that fits in `space`, including its frame.
  Canvas(Vec arena, TerminalSize space);

  void dot(Vec position, Colour colour);
  void line(Vec from, Vec to, Colour colour);
  void arc(Vec centre, Fixed radius, Colour colour, Angle first = {},
           std::int32_t width = Angle::full_turn);
  /// Draws `text` instead of the dots in every cell that the area touches.
  void letter(const Box& area, const std::string& text);
  void letter(Vec position, const std::string& text) {
    letter(Box::around(position, position), text);
  }

  [[nodiscard]] Fixed dot_size() const;
  [[nodiscard]] std::string framed() const;

 private:
  struct Cell {
    int dots = 0;
    Colour colour = 0;
    std::string letter;
  };

  [[nodiscard]] std::pair<int, int> dot_at(Vec position) const;
  [[nodiscard]] Cell& cell_at(int x, int y);

  Vec arena_;
  int columns_;
  int rows_;
  std::vector<Cell> cells_;
};

}  // namespace volley::client
