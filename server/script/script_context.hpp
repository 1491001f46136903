// What the runtime's native functions work on: the world, and the things in it that Lua knows.
#pragma once

#include <unordered_map>

#include "server/content/game.hpp"
#include "server/script/arguments.hpp"
#include "server/script/rules_output.hpp"
#include "server/sim/world.hpp"

namespace volley::script {

/// Names one life to the runtime, or a player's whole stay. It says nothing of slots.
using Key = std::int64_t;

/// Counts a game's bullets, then its enemies, then its pickups.
using KindId = std::size_t;

class ScriptContext {
 public:
  /// A life has begun, or has ended at that place.
  struct Change {
    Key key = 0;
    std::optional<Vec> end;
  };

  ScriptContext(const content::Game& first, sim::World& first_world, RulesOutput& told)
      : game(first), world(&first_world), output(told) {}

  [[nodiscard]] static Key key_of(Seat seat);
  /// From now on its end is reported.
  Key introduce(const sim::ThingRef& thing);
  void note_ending(const sim::ThingRef& thing, Vec position);
  void forget_all();
  [[nodiscard]] std::int64_t known_count() const { return std::ssize(known_); }

  /// Nothing once it has ended. A player's is that of their present life, or their last.
  [[nodiscard]] std::optional<sim::ThingRef> find(Key key) const;
  /// The thing that the next argument names. It raises an error if that has ended.
  [[nodiscard]] sim::ThingRef thing(Arguments& arguments) const;

  // These are for a thing that is there.
  /// A dead player's too. Null for a bullet or a pickup.
  [[nodiscard]] sim::Actor* actor_of(const sim::ThingRef& thing) const;
  [[nodiscard]] Vec position_of(const sim::ThingRef& thing) const;
  [[nodiscard]] Fixed radius_of(const sim::ThingRef& thing) const;
  /// Nothing for a player.
  [[nodiscard]] std::optional<KindId> kind_of(const sim::ThingRef& thing) const;
  /// Where the bullets that it fires come from. With no thing, they are the enemies'.
  [[nodiscard]] std::pair<sim::PoolIndex, sim::Source> source_of(
      const std::optional<sim::ThingRef>& thing) const;

  /// The nearest point that keeps a body of that radius in the arena.
  [[nodiscard]] Vec inside(Vec point, Fixed radius) const;

  const content::Game& game;
  sim::World* world;
  RulesOutput& output;

  std::vector<Change> changes;
  /// While the scripts load, and in `ready`.
  bool is_world_closed = true;
  bool wants_hits = false;
  const sim::Game* next_level = nullptr;
  std::int32_t pause_steps_left = 0;  // 0 if the pause has no end.
  std::int32_t prints_left = 0;

 private:
  std::unordered_map<Key, sim::ThingRef> known_;
};

using Native = int (*)(ScriptContext& context, Arguments& arguments);

struct NamedNative {
  const char* name = nullptr;
  Native run = nullptr;
  bool touches_world = true;
};

[[nodiscard]] std::span<const NamedNative> library_natives();
[[nodiscard]] std::span<const NamedNative> pool_natives();
[[nodiscard]] std::span<const NamedNative> room_natives();
[[nodiscard]] std::span<const NamedNative> thing_natives();
[[nodiscard]] std::span<const NamedNative> world_natives();

/// False if it is a player.
bool release(sim::World& world, const sim::ThingRef& thing);

}  // namespace volley::script
