#include "client_stub/cli/arena_picture.hpp"

#include <algorithm>
#include <array>

namespace volley::client {
namespace {

// A Braille character is two dots wide and four high, which makes the dots roughly square.
constexpr int dots_across = 2;
constexpr int dots_down = 4;
constexpr std::array<std::array<int, dots_across>, dots_down> dot_bits{
    {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};

std::string braille(int dots) {
  return {'\xe2', static_cast<char>(0xa0 | dots >> 6), static_cast<char>(0x80 | (dots & 0x3f))};
}

class Canvas {
 public:
  Canvas(Vec arena, TerminalSize space) : arena_(arena) {
    const double scale = std::min((space.columns - 2) * dots_across / arena.x.to_double(),
                                  (space.rows - 2) * dots_down / arena.y.to_double());
    columns_ = std::max(1, static_cast<int>(arena.x.to_double() * scale + 0.5) / dots_across);
    rows_ = std::max(1, static_cast<int>(arena.y.to_double() * scale + 0.5) / dots_down);
    cells_.resize(static_cast<std::size_t>(columns_) * rows_);
  }

  /// With no `letter`, a dot.
  void plot(Vec position, Seat seat, const std::string& letter = {}) {
    const int x = dot_at(position.x, arena_.x, columns_ * dots_across);
    const int y = dot_at(position.y, arena_.y, rows_ * dots_down);
    Cell& cell = cells_[y / dots_down * columns_ + x / dots_across];
    cell = {.dots = cell.dots | dot_bits[y % dots_down][x % dots_across],
            .seat = seat,
            .letter = letter};
  }

  [[nodiscard]] std::string framed() const {
    std::string edge;
    for (int column = 0; column < columns_; ++column) edge += "─";
    std::string text = "┌" + edge + "┐\n";
    for (int row = 0; row < rows_; ++row) {
      text += "│";
      for (int column = 0; column < columns_; ++column)
        text += cells_[row * columns_ + column].text();
      text += "│\n";
    }
    return text + "└" + edge + "┘\n";
  }

 private:
  struct Cell {
    int dots = 0;
    Seat seat = 0;
    std::string letter;

    [[nodiscard]] std::string text() const {
      if (dots == 0) return " ";
      return in_seat_colour(seat, letter.empty() ? braille(dots) : "\x1b[7m" + letter + "\x1b[27m");
    }
  };

  static int dot_at(Fixed position, Fixed side, int dots) {
    return std::clamp(static_cast<int>(std::int64_t{position.raw} * dots / side.raw), 0, dots - 1);
  }

  Vec arena_;
  int columns_;
  int rows_;
  std::vector<Cell> cells_;
};

}  // namespace

std::string seat_letter(int seat) { return {static_cast<char>('A' + seat % 26)}; }

std::string arena_picture(const Replica& replica, TerminalSize space) {
  Canvas canvas(replica.game().arena.size(), space);
  const Tick tick = replica.tick().value_or(Tick{});
  replica.bullets().for_each_alive(tick, [&](const Bullet& bullet) {
    canvas.plot(bullet.path.position_at(tick), bullet.launch.seat);
  });
  for (const Player& player : replica.players()) {
    if (!player.present()) continue;
    const Seat seat = player.pose.seat;
    canvas.plot(player.pose.position, seat, player.vitals.health > 0 ? seat_letter(seat) : "†");
  }
  return canvas.framed();
}

}  // namespace volley::client
