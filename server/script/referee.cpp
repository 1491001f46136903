#include "server/script/referee.hpp"

#include "server/sim/bullets.hpp"
#include "server/sim/leavers.hpp"
#include "server/sim/tick_input.hpp"

namespace volley::script {
namespace {

struct RuntimeModule {
  const char* name;
  std::string_view source;
};

constexpr auto runtime_modules = std::to_array<RuntimeModule>({
#include <runtime_modules.inc>
});

constexpr std::int32_t prints_per_period = 100;
constexpr std::int32_t print_period_seconds = 10;
// The runtime's own work as a level ends, which is not the game's to pay for.
constexpr std::int64_t instructions_per_release = 300;

int call_native(lua_State* lua) {
  Stage& stage = *static_cast<Stage*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const auto& native = *static_cast<const NamedNative*>(lua_touserdata(lua, lua_upvalueindex(2)));
  Arguments arguments(lua);
  if (native.touches_world && stage.is_world_closed) {
    arguments.refuse(
        "the world and the generator cannot be used in ready, nor while files load; "
        "use on_spawn, or the start event");
  }
  return native.run(stage, arguments);
}

int require_module(lua_State* lua) {
  lua_getfield(lua, lua_upvalueindex(1), lua_tostring(lua, 1));
  return 1;
}

std::optional<Key> key_of_seat(std::optional<Seat> seat) {
  return seat ? std::optional(Stage::key_of(*seat)) : std::nullopt;
}

}  // namespace

template <class... Values>
std::optional<std::int64_t> Referee::call(const char* hook, const Values&... values) {
  std::optional<std::int64_t> result;
  sandbox_.protect([&](lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, hooks_);
    lua_getfield(lua, -1, hook);
    (push(lua, values), ...);
    lua_call(lua, sizeof...(values), 1);
    if (lua_isinteger(lua, -1) != 0) result = lua_tointeger(lua, -1);
  });
  return result;
}

Referee::Referee(const sim::Game& game, sim::World& world, Notices& notices,
                 std::string_view settings)
    : stage_(game, world, notices), sandbox_(*game.scripts) {
  stage_.prints_left = prints_per_period;
  sandbox_.begin_tick();
  sandbox_.protect([this](lua_State* lua) { open_runtime(lua); });
  for (const std::string& team : game.teams) call("add_team", team);
  const std::string& rules = game.scripts->rules;
  call("load", game.name, game.tick_rate, settings, rules.empty() ? nullptr : &rules);
  stage_.is_world_closed = false;
  notices.failure = sandbox_.failure();
  world.rules = this;
}

// These globals are the runtime's alone. The game's files get an environment that it makes.
void Referee::open_runtime(lua_State* lua) {
  for (const auto& [name, open] : std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                           {LUA_TABLIBNAME, luaopen_table},
                                                           {LUA_STRLIBNAME, luaopen_string},
                                                           {LUA_MATHLIBNAME, luaopen_math},
                                                           {LUA_UTF8LIBNAME, luaopen_utf8},
                                                           {LUA_DBLIBNAME, luaopen_debug}})) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_pushcclosure(lua, require_module, 1);
  lua_setglobal(lua, "require");

  lua_newtable(lua);
  for (const auto natives :
       {library_natives(), pool_natives(), room_natives(), thing_natives(), world_natives()}) {
    for (const NamedNative& native : natives) {
      lua_pushlightuserdata(lua, &stage_);
      lua_pushlightuserdata(lua, const_cast<NamedNative*>(&native));
      lua_pushcclosure(lua, call_native, 2);
      lua_setfield(lua, -2, native.name);
    }
  }
  lua_createtable(lua, 1, 0);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, Sandbox::entered_key);
  lua_setfield(lua, -2, "entered");
  lua_setfield(lua, -2, "core");

  for (const auto& [name, source] : runtime_modules) {
    if (luaL_loadbufferx(lua, source.data(), source.size(),
                         (std::string("=runtime/") + name).c_str(), "t") != LUA_OK)
      lua_error(lua);
    lua_call(lua, 0, 1);
    lua_setfield(lua, -2, name);
  }
  lua_getfield(lua, -1, "hooks");
  hooks_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Referee::try_ready() {
  call("try_ready");
  stage_.notices.failure = sandbox_.failure();
}

void Referee::begin_step() {
  sandbox_.begin_tick();
  if (++steps_ % (print_period_seconds * stage_.game.tick_rate) == 0)
    stage_.prints_left = prints_per_period;
}

void Referee::end_step() {
  if (stage_.next_level != nullptr && !stage_.notices.result) {
    sandbox_.allow_more(instructions_per_release * stage_.known_count());
    call("end_level");
  }
  stage_.notices.failure = sandbox_.failure();
}

void Referee::enter_level(sim::World& world) {
  stage_.forget_all();
  stage_.world = &world;
  stage_.next_level = nullptr;
  is_level_new_ = true;
  world.rules = this;
}

void Referee::before_input(sim::World& world, const sim::TickInput& input) {
  if (std::exchange(is_level_new_, false)) call("begin_level", world.game.level);
  for (const Seat seat : input.leaves) call("leave", Stage::key_of(seat));
}

void Referee::after_input(sim::World& world, const sim::TickInput& input) {
  // All first, so that each is in `world.players()` with their name.
  for (const sim::Join& join : input.joins) call("seat", Stage::key_of(join.seat), join.name);
  for (const sim::Join& join : input.joins) call("tell", "join", Stage::key_of(join.seat));
  for (const Seat seat : input.reconnections) call("tell", "reconnect", Stage::key_of(seat));
  for (const auto& [seat, name, value] : input.messages)
    call("message", Stage::key_of(seat), name, value);
  if (!world.holds_events || stage_.pause_steps_left == 0) return;
  if (--stage_.pause_steps_left == 0) world.is_paused = false;
}

std::optional<sim::Health> Referee::on_hit(sim::World& world, const sim::Hit& hit) {
  if (!stage_.wants_hits || world.actor(hit.target) == nullptr) return hit.damage;
  const auto bullet =
      sim::find_row(world, hit.bullet) ? std::optional(stage_.introduce(hit.bullet)) : std::nullopt;
  const auto damage =
      call("hit", stage_.introduce(hit.target), bullet, key_of_seat(hit.shooter), hit.damage);
  return damage ? std::optional(static_cast<sim::Health>(*damage)) : std::nullopt;
}

void Referee::on_kill(sim::World& /*world*/, const sim::EntityRef& victim,
                      std::optional<Seat> killer) {
  call("tell", "death", stage_.introduce(victim), key_of_seat(killer));
}

bool Referee::on_pickup(sim::World& /*world*/, Seat taker, const sim::EntityRef& pickup) {
  return call("pickup", Stage::key_of(taker), stage_.introduce(pickup)).has_value();
}

void Referee::on_tick(sim::World& world) {
  sim::settle_leavers(world);
  call("tick", world.waves.begun,
       !world.game.waves.empty() && world.waves.wave == world.game.waves.size());
}

void Referee::note_begun(const sim::ThingRef& thing) {
  stage_.changes.push_back({stage_.introduce(thing)});
}

void Referee::note_ending(const sim::ThingRef& thing, Vec position) {
  stage_.note_ending(thing, position);
}

}  // namespace volley::script
