// Reads [arena] with its map, and [[waves]], and gives players and entities their places.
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

  // The kinds of entity must have been read before these three.
  void place_players_and_entities();
  void read_waves(Section& level, std::size_t most);
  void prepare_paths(Section& level);

 private:
  void read_map(Section& arena);
  void place_player(const tiled::Marker& marker);
  void place_pickup(const tiled::Marker& marker);
  std::optional<Allegiance> team_of(const tiled::Marker& marker, const sim::MapObject& object);
  void place_entity(const tiled::Marker& marker);
  /// What follows from a guess about the map is only a warning.
  void report(const tiled::Marker& marker, std::string_view message, bool is_guess);
  void read_wave(Section& section, const Names& entrances);
  void check_room_for(const tiled::Marker& marker, Fixed radius, std::string_view whom);

  const Declarations& declared_;
  Problems& problems_;
  sim::Game& game_;
  std::vector<tiled::Marker> markers_;
  std::map<sim::KindIndex, std::uint32_t> placed_;  // How many of each kind the map places.
  /// By marker: the widest enemy that enters there, or null.
  std::vector<const sim::EntityKind*> widest_;
  bool is_map_broken_ = false;
  bool are_walls_guessed_ = false;
};

}  // namespace volley::content
