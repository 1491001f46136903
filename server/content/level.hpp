// Reads [arena] with its map, and [[waves]], and gives players, enemies and pickups their places.
#pragma once

#include "server/content/tiled/map.hpp"
#include "server/content/values.hpp"

namespace volley::content {

class LevelReader {
 public:
  LevelReader(const Declarations& declared, Problems& problems, sim::Game& game)
      : declared_(declared), problems_(problems), game_(game) {}

  /// The arena keeps no size if it has a mistake.
  void read_arena(Section& arena);

  // The kinds of entity must have been read before these two.
  void place_players_and_pickups();
  void read_waves(Section& level, std::size_t most);

 private:
  void read_map(Section& arena);
  void place_player(const tiled::Marker& marker);
  void place_pickup(const tiled::Marker& marker);
  void read_wave(Section& section, const Names& entrances);
  void check_room_for(const tiled::Marker& marker, Fixed radius, std::string_view whom);

  const Declarations& declared_;
  Problems& problems_;
  sim::Game& game_;
  std::vector<tiled::Marker> markers_;
  /// By marker: the widest enemy that enters there, or null.
  std::vector<const sim::EntityKind*> widest_;
  bool is_map_broken_ = false;
};

}  // namespace volley::content
