// What the natives work on. A native is a C++ function that Volley's Lua runtime calls.
#pragma once

#include "server/content/game.hpp"
#include "server/script/arguments.hpp"
#include "server/script/known_things.hpp"
#include "server/script/rules_output.hpp"
#include "server/script/thing_index.hpp"
#include "server/script/timer_queue.hpp"
#include "server/sim/world.hpp"

namespace volley::script {

/// Numbers a game's kinds for the runtime: those of bullets first, and then those of entities.
using KindId = std::size_t;

struct ScriptContext {
  /// Returns nullopt once the thing has ended. For a player it is their present life, or their
  /// last.
  [[nodiscard]] std::optional<sim::ThingRef> find(Key key) const;
  /// Reads the next argument as a thing's key. It raises a Lua error if that has ended.
  [[nodiscard]] sim::ThingRef thing(Arguments& arguments) const;

  /// Raises a Lua error while the world is closed.
  void require_open_world(const Arguments& arguments) const {
    if (is_world_closed)
      arguments.refuse(
          "the world, timers and the generator cannot be used in ready, nor while files load; use "
          "on_spawn, or the start event");
  }

  // The same for arguments that the runtime knows to be of these sorts.
  [[nodiscard]] sim::Entity entity(Arguments& arguments) const {
    return entity_of(thing(arguments));
  }
  [[nodiscard]] sim::Player& player(Arguments& arguments) const {
    return *world->player(entity(arguments).seat().value_or(0));
  }

  // These are for a thing that exists.
  /// Returns null for a bullet.
  [[nodiscard]] sim::Entity entity_of(const sim::ThingRef& thing) const;
  [[nodiscard]] Vec position_of(const sim::ThingRef& thing) const;
  /// Returns nullopt for a player.
  [[nodiscard]] std::optional<KindId> kind_of(const sim::ThingRef& thing) const;
  /// Returns the pool and the source of the bullets that it fires. For nullopt, or for a pickup,
  /// they are the enemies'.
  [[nodiscard]] std::pair<sim::PoolIndex, sim::Source> source_of(
      const std::optional<sim::ThingRef>& thing) const;

  /// Returns the nearest point of the arena.
  [[nodiscard]] Vec inside(Vec point) const { return world->game.arena.snap(point); }
  /// Returns the nearest point that is in the arena and in no wall, or nullopt if there is none.
  [[nodiscard]] std::optional<Vec> open_point(Vec point) const;
  /// Returns the entity that clients know by that id, or null. It is no player.
  [[nodiscard]] sim::Entity entity_with_id(EntityId id) const;

  const content::Game& game;
  sim::World* world;  // Of the present level.
  sim::Rules& rules;
  RulesOutput& output;
  KnownThings known;
  ThingIndex index;
  TimerQueue timers;
  std::int64_t ticks_played = 0;  // Over all levels.
  /// Set while the scripts load, and in `ready`, where they must not use the world.
  bool is_world_closed = true;
  // Whether any script listens for these.
  bool wants_hits = false;
  bool wants_all_hits = false;  // Otherwise only those of kinds that have a script.
  bool wants_buttons = false;
  bool wants_shots = false;
  bool wants_ticks = false;  // A handler or a kind's `update` does.
  bool has_weak_tables = false;
  std::map<Seat, Intent> set_intents;  // Of the players whom scripts steer.
  /// The shot that the scripts are being told of, or null.
  std::pair<Pattern*, sim::Muzzle*> shot;
  const sim::Game* next_level = nullptr;
  std::int32_t pause_steps_left = 0;  // 0 if the pause has no end.
  std::int32_t prints_left = 0;
  std::size_t message_bytes = 0;  // Sent and published in this step.
  std::size_t report_bytes = 0;   // What the leaky bucket that limits reports holds.
};

/// How fast `ScriptContext::report_bytes` falls.
constexpr std::size_t report_bytes_per_second = 256 << 10;

/// Returns how many results it has pushed.
using Native = int (*)(ScriptContext& context, Arguments& arguments);

struct NamedNative {
  const char* name = nullptr;
  Native run = nullptr;
  bool touches_world = true;  // If so, it raises an error while the world is closed.
};

[[nodiscard]] std::span<const NamedNative> actor_natives();
[[nodiscard]] std::span<const NamedNative> backend_natives();
[[nodiscard]] std::span<const NamedNative> bot_natives();
[[nodiscard]] std::span<const NamedNative> bullet_natives();
[[nodiscard]] std::span<const NamedNative> field_natives();
[[nodiscard]] std::span<const NamedNative> indexer_natives();
[[nodiscard]] std::span<const NamedNative> library_natives();
[[nodiscard]] std::span<const NamedNative> map_natives();
[[nodiscard]] std::span<const NamedNative> order_natives();
[[nodiscard]] std::span<const NamedNative> pool_natives();
[[nodiscard]] std::span<const NamedNative> room_natives();
[[nodiscard]] std::span<const NamedNative> test_natives();
[[nodiscard]] std::span<const NamedNative> thing_natives();
[[nodiscard]] std::span<const NamedNative> warning_natives();
[[nodiscard]] std::span<const NamedNative> world_natives();

}  // namespace volley::script
