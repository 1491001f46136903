#include "client_stub/cli/canvas.hpp"

#include <array>
#include <cmath>
#include <span>

#include <boost/nowide/utf/convert.hpp>

namespace volley::client {
namespace {

// A Braille character is two dots wide and four high, which makes the dots roughly square.
constexpr int dots_across = 2;
constexpr int dots_down = 4;
constexpr std::array<std::array<int, dots_across>, dots_down> dot_bits{
    {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};

std::string braille(int dots) {
  const auto character = static_cast<char32_t>(U'\u2800' + dots);
  return boost::nowide::utf::convert_string<char>(&character, &character + 1);
}

}  // namespace

Canvas::Canvas(Vec arena, TerminalSize space) : arena_(arena) {
  const double scale = std::min((space.columns - 2) * dots_across / arena.x.to_double(),
                                (space.rows - 2) * dots_down / arena.y.to_double());
  columns_ = std::max(1, static_cast<int>(std::lround(arena.x.to_double() * scale)) / dots_across);
  rows_ = std::max(1, static_cast<int>(std::lround(arena.y.to_double() * scale)) / dots_down);
  cells_.resize(static_cast<std::size_t>(columns_) * rows_);
}

void Canvas::dot(Vec position, Colour colour) {
  if (!Box{{}, arena_}.holds(position)) return;
  const auto [x, y] = dot_at(position);
  Cell& cell = cell_at(x, y);
  cell.dots |= dot_bits[y % dots_down][x % dots_across];
  cell.colour = colour;
}

void Canvas::line(Vec from, Vec to, Colour colour) {
  const int steps = length_of(to - from).raw / dot_size().raw + 1;
  for (int step = 0; step <= steps; ++step) dot(from + scaled(to - from, step, steps), colour);
}

void Canvas::arc(Vec centre, Fixed radius, Colour colour, Angle first, std::int32_t width) {
  const std::int64_t steps =
      std::int64_t{radius.raw} * 4 / dot_size().raw * width / Angle::full_turn + 1;
  for (std::int64_t step = 0; step <= steps; ++step) {
    dot(centre + polar(radius, first + Angle::wrapped(width * step / steps)), colour);
  }
}

void Canvas::letter(const Box& area, const std::string& text) {
  const auto [left, top] = dot_at(area.low);
  const auto [right, bottom] = dot_at(area.high - Vec{{1}, {1}});
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) cell_at(x, y).letter = text;
  }
}

Fixed Canvas::dot_size() const { return std::max(arena_.x / (columns_ * dots_across), Fixed{1}); }

std::string Canvas::framed() const {
  std::string edge;
  for (int column = 0; column < columns_; ++column) edge += "─";
  std::string text = "┌" + edge + "┐\n";
  for (int row = 0; row < rows_; ++row) {
    text += "│";
    for (const Cell& cell : std::span(cells_).subspan(row * columns_, columns_)) {
      if (!cell.letter.empty()) {
        text += cell.letter;
      } else {
        text += cell.dots == 0 ? " " : coloured(cell.colour, braille(cell.dots));
      }
    }
    text += "│\n";
  }
  return text + "└" + edge + "┘\n";
}

std::pair<int, int> Canvas::dot_at(Vec position) const {
  const auto along = [](Fixed length, Fixed side, int dots) {
    return std::clamp(static_cast<int>(std::int64_t{length.raw} * dots / side.raw), 0, dots - 1);
  };
  return {along(position.x, arena_.x, columns_ * dots_across),
          along(position.y, arena_.y, rows_ * dots_down)};
}

Canvas::Cell& Canvas::cell_at(int x, int y) {
  return cells_[y / dots_down * columns_ + x / dots_across];
}

}  // namespace volley::client
