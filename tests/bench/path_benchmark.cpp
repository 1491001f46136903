// What finding paths costs: 2,000 enemies in a maze of 256 x 256 cells, with 4 players who move and
// a door that changes each second. It exits with 1 if they take over 1.5 times as long as chasers.
#include <fmt/format.h>

#include "server/content/game_folder.hpp"
#include "tests/support/games.hpp"

namespace volley::test {
namespace {

constexpr int side = 256;
constexpr int pitch = 4;  // Three cells of corridor, and one of wall.
constexpr int rooms = side / pitch;
constexpr int cell = 32;
constexpr int enemies = 2000;
constexpr int seconds = 60;

// Each room opens to the east or to the south, and one in four both ways.
std::string maze_map() {
  sim::Random random{1};
  std::string tiles(side * side, '1');
  for (int room = 0; room < rooms * rooms; ++room) {
    const int left = room % rooms * pitch;
    const int top = room / rooms * pitch;
    const int choice = random.between(0, 7);
    const bool opens_east = choice < 5 || top + pitch == side;
    const bool opens_south = choice > 2 || left + pitch == side;
    for (int at = 0; at < pitch * pitch - 1; ++at) {
      if ((at % pitch < pitch - 1 || opens_east) && (at / pitch < pitch - 1 || opens_south))
        tiles[(top + at / pitch) * side + left + at % pitch] = '0';
    }
  }
  return fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="{1}" tileheight="{1}">
      <tileset firstgid="1" tilecount="1"/><layer name="walls"><data encoding="csv">{2}</data></layer></map>)",
      side, cell, fmt::join(tiles, ","));
}

content::Game maze_game(bool finds_paths) {
  const TemporaryFolder folder;
  folder.put("maze.tmx", maze_map());
  return content::load_game(folder.write("game.toml", fmt::format(R"(
    arena.map = "maze.tmx"
    room.teams = ["party"]
    player = {{ radius = 14, speed = 220, weapon = "gun" }}
    weapons.gun = {{ bullet = "shot", shots_per_second = 1 }}
    bullets.shot = {{ lifetime = 1, radius = 4, damage = 0 }}
    entities.door = {{ size = [32, 96], blocks = ["bodies", "bullets"] }}
    enemies.imp = {{ radius = 10, speed = 120, health = 1, max = {}, pathfind = {} }})",
                                                                  enemies, finds_paths)),
                            {});
}

struct Run {
  explicit Run(bool finds_paths) : scene(maze_game(finds_paths)) {
    for (Seat seat = 0; seat < 4; ++seat) scene.join(seat, any_room());
    for (int imp = 0; imp < enemies; ++imp) scene.spawn(any_room(), "imp");
  }

  Vec any_room() {
    const auto along = [&] { return random.between(0, rooms - 1) * pitch * cell + 48; };
    return {Fixed::units(along()), Fixed::units(along())};
  }

  void play_a_second() {
    const std::clock_t began = std::clock();
    if (scene.world.find(door)) {
      sim::release_entity(scene.world, door);
    } else {
      door = scene.spawn(any_room() + Vec::units(2 * cell, 0), "door");
    }
    for (Seat seat = 0; seat < 4; ++seat)
      scene.player(seat).intent = {.heading = Angle::degrees(random.between(0, 359)),
                                   .throttle = 255};
    scene.run(scene.game.tick_rate);
    microseconds += 1e6 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC /
                    (seconds * scene.game.tick_rate);
  }

  [[nodiscard]] int count_near_players() const {
    int near = 0;
    pool_of(scene.world, "imp").for_each([&](sim::Entity imp) {
      bool is_near = false;
      for (Seat seat = 0; seat < 4; ++seat)
        is_near = is_near || distance(imp.position(), scene.avatar(seat).position()) < 600;
      near += is_near ? 1 : 0;
    });
    return near;
  }

  Scene scene;
  sim::Random random{2};
  sim::EntityRef door;
  double microseconds = 0;  // The mean of a step.
};

}  // namespace
}  // namespace volley::test

int main() try {
  volley::test::Run chasers(false);
  volley::test::Run pathfinders(true);
  for (int second = 0; second < volley::test::seconds; ++second) {
    chasers.play_a_second();
    pathfinders.play_a_second();
  }
  for (const auto* run : {&chasers, &pathfinders}) {
    fmt::print("{:<12}{:>7.1f} µs a step, {:>4} end within 600 units of a player\n",
               run == &chasers ? "chasers" : "pathfinders", run->microseconds,
               run->count_near_players());
  }
  const double ratio = pathfinders.microseconds / chasers.microseconds;
  fmt::print("ratio {:.2f}\n", ratio);
  return ratio <= 1.5 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
