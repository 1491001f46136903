// The bullets and entities that Lua has been shown, by key, and the lives that began or ended since
// it last looked.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/sim/life_observer.hpp"

namespace volley::script {

/// Names one life to the Lua runtime, or a player from joining to leaving. It says nothing of
/// slots.
using Key = std::int64_t;

class KnownThings {
 public:
  struct Change {
    Key key = 0;
    std::optional<Vec> end;  // Where the life ended, or nullopt if it has begun.
  };

  [[nodiscard]] static Key key_of(Seat seat);
  [[nodiscard]] static Key key_of(const sim::ThingRef& thing);
  /// Returns nullopt unless the key is a player's.
  [[nodiscard]] static std::optional<Seat> seat_of(Key key);

  /// Returns the thing's key. From now on the end of its life is listed in `changes`.
  Key introduce(const sim::ThingRef& thing);
  /// For a key that is no player's. Returns nullopt once the life has ended.
  [[nodiscard]] std::optional<sim::ThingRef> find(Key key) const;
  /// Returns the `id` for scripts of a living thing that they meet for the first time.
  std::int64_t assign_id(Key key);
  /// Gives a thing that is no player the id that showing it to scripts now would.
  void reserve_id(const sim::ThingRef& thing);
  /// Returns nullopt until the thing has been assigned one.
  [[nodiscard]] std::optional<std::int64_t> id_of(Key key) const;
  [[nodiscard]] std::size_t count() const { return known_.size(); }
  void clear();

  void note_begun(const sim::ThingRef& thing) { changes.push_back({introduce(thing)}); }
  void note_ending(const sim::ThingRef& thing, Vec position);

  /// In order. The runtime takes them away.
  std::vector<Change> changes;

 private:
  struct Known {
    sim::ThingRef thing;
    std::optional<std::int64_t> id;
    bool is_shown = true;  // False if it has only been given its id.
  };

  boost::unordered_flat_map<Key, Known> known_;
  std::array<std::optional<std::int64_t>, max_seats> player_ids_;
  std::int64_t last_id_ = 0;
};

}  // namespace volley::script
