// A game's Lua as the simulation's rules. It hands each hook to the runtime in runtime/hooks.lua.
#pragma once

#include "server/script/script_context.hpp"
#include "server/script/thing_observer.hpp"

namespace volley::script {

class LuaRules : public sim::Rules {
 public:
  /// Loads the game's scripts. All three must outlive it.
  LuaRules(const content::Game& game, sim::World& world, RulesOutput& output,
           std::string_view settings, const Harness& harness = {});

  /// Runs each kind's `ready` once, to find its mistakes. Call it before any step.
  void try_ready();
  /// Has a thing of each kind live and die, to find warnings. Call it with a player in the world.
  void try_kinds();

  /// Call around each step.
  void begin_step();
  void end_step();
  /// Runs the `closing` event, and each player's `leave`. Call it before `end_step`.
  void close(const std::string& reason);
  /// The level that the rules have asked for, or null.
  [[nodiscard]] const sim::Game* next_level() const { return context_.next_level; }
  void enter_level(sim::World& world);

  void before_input(sim::World& world, const sim::TickInput& input) override;
  void after_input(sim::World& world, const sim::TickInput& input) override;
  std::optional<sim::Health> on_hit(sim::World& world, const sim::Hit& hit) override;
  void on_kill(sim::World& world, const sim::Hit& hit) override;
  void on_button(sim::World& world, Seat seat, int button, bool is_down) override;
  bool on_shot(sim::World& world, Pattern& pattern, sim::Muzzle& muzzle) override;
  void on_visit(sim::World& world, const sim::SensorVisit& visit, bool has_entered) override;
  bool on_pickup(sim::World& world, Seat taker, const sim::EntityRef& pickup) override;
  void on_tick(sim::World& world) override;

 private:
  void open_runtime(lua_State* lua, bool with_tests);
  [[nodiscard]] bool concerns_scripts(const sim::World& world, const sim::Hit& hit) const;
  /// Calls the hook with a hit's target, shooter, damage, attacker, kind of bullet and bullet.
  std::optional<std::int64_t> tell_of_hit(const char* hook, const sim::Hit& hit,
                                          std::optional<Key> bullet);
  /// Calls a function of hooks.lua. Returns its result if that is a whole number, and else nullopt.
  template <class... Values>
  std::optional<std::int64_t> call(const char* hook, const Values&... values);

  ScriptContext context_;
  ThingObserver observer_{context_.known, context_.index};
  Sandbox sandbox_;
  int hooks_ = LUA_NOREF;
  bool is_level_new_ = true;
  bool runs_test_;
  std::pair<std::uint32_t, bool> told_waves_;  // How many have begun, and whether all are done.
  std::int64_t steps_ = 0;
};

}  // namespace volley::script
