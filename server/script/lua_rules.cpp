#include "server/script/lua_rules.hpp"

#include "server/script/traceback.hpp"
#include "server/sim/bullets/lifecycle.hpp"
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
constexpr std::int32_t sweep_period_seconds = 10;
// What the runtime keeps for each thing that a script has seen, with room for its lists.
constexpr std::size_t runtime_bytes_per_thing = 1024;

int call_native(lua_State* lua) try {
  ScriptContext& context = *static_cast<ScriptContext*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const auto& native = *static_cast<const NamedNative*>(lua_touserdata(lua, lua_upvalueindex(2)));
  Arguments arguments(lua);
  if (native.touches_world) context.require_open_world(arguments);
  const int results = native.run(context, arguments);
  Sandbox::of(lua).allow_runtime_memory(context.known.count() * runtime_bytes_per_thing);
  return results;
} catch (const std::bad_alloc&) {
  // The world may be half changed, so no pcall may carry on with it.
  Sandbox::of(lua).abandon();
}

int require_module(lua_State* lua) {
  lua_getfield(lua, lua_upvalueindex(1), lua_tostring(lua, 1));
  return 1;
}

std::optional<Key> key_of_seat(std::optional<Seat> seat) {
  return seat ? std::optional(KnownThings::key_of(*seat)) : std::nullopt;
}

}  // namespace

template <class... Values>
std::optional<std::int64_t> LuaRules::call(const char* hook, const Values&... values) {
  assert(!context_.world->iterations.any_open());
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

LuaRules::LuaRules(const content::Game& game, sim::World& world, RulesOutput& output,
                   std::string_view settings, const Harness& harness)
    : context_{.game = game, .world = &world, .rules = *this, .output = output},
      sandbox_(*game.scripts),
      runs_test_(harness.test.has_value()) {
  context_.prints_left = prints_per_period;
  sandbox_.begin_tick();
  sandbox_.protect([&](lua_State* lua) { open_runtime(lua, !harness.test_file.empty()); });
  for (const std::string& team : game.teams) call("add_team", team);
  for (const std::string& button : game.buttons) call("add_button", button);
  const std::string& rules = game.scripts->rules;
  call("load", game.name, game.tick_rate, settings, rules.empty() ? nullptr : &rules);
  if (!harness.test_file.empty()) call("load_tests", harness.test_file, harness.test);
  if (harness.profile != nullptr) sandbox_.profile_into(*harness.profile);
  context_.is_world_closed = false;
  output.failure = sandbox_.failure();
  world.observer = &observer_;
}

// These globals are the runtime's alone. The game's files get an environment that it makes.
void LuaRules::open_runtime(lua_State* lua, bool with_tests) {
  for (const auto& [name, open] : std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                           {LUA_COLIBNAME, luaopen_coroutine},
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
       {actor_natives(), backend_natives(), bot_natives(), bullet_natives(), field_natives(),
        indexer_natives(), library_natives(), map_natives(), order_natives(), pool_natives(),
        room_natives(), test_natives(), thing_natives(), warning_natives(), world_natives()}) {
    for (const NamedNative& native : natives) {
      lua_pushlightuserdata(lua, &context_);
      lua_pushlightuserdata(lua, const_cast<NamedNative*>(&native));
      lua_pushcclosure(lua, call_native, 2);
      lua_setfield(lua, -2, native.name);
    }
  }
  lua_createtable(lua, 1, 0);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, entered_key);
  lua_setfield(lua, -2, "entered");
  lua_setfield(lua, -2, "core");

  for (const auto& [name, source] : runtime_modules) {
    if (name == std::string_view("testing") && !with_tests) continue;
    if (luaL_loadbufferx(lua, source.data(), source.size(),
                         (std::string("=runtime/") + name).c_str(), "t") != LUA_OK)
      lua_error(lua);
    lua_call(lua, 0, 1);
    lua_setfield(lua, -2, name);
  }
  lua_getfield(lua, -1, "hooks");
  hooks_ = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void LuaRules::try_ready() {
  call("try_ready");
  context_.output.failure = sandbox_.failure();
}

void LuaRules::try_kinds() { call("try_kinds"); }

void LuaRules::begin_step() {
  sandbox_.begin_tick();
  context_.message_bytes = 0;
  context_.report_bytes -=
      std::min(context_.report_bytes, report_bytes_per_second / context_.game.tick_rate);
  if (++steps_ % (print_period_seconds * context_.game.tick_rate) == 0)
    context_.prints_left = prints_per_period;
}

void LuaRules::close(const std::string& reason) { call("close", reason); }

void LuaRules::end_step() {
  RulesOutput& output = context_.output;
  const auto is_over = [&] { return output.result || output.is_closed; };
  if (runs_test_ && !output.has_passed_test)
    output.has_passed_test = call("continue_test", is_over(), output.is_closed).has_value();
  if (context_.next_level != nullptr && !is_over()) call("end_level");
  output.script_time = sandbox_.take_time_spent();
  output.failure = sandbox_.failure();
}

void LuaRules::enter_level(sim::World& world) {
  context_.known.clear();
  context_.index = {};
  context_.world = &world;
  context_.next_level = nullptr;
  is_level_new_ = true;
  told_waves_ = {};
  world.observer = &observer_;
}

void LuaRules::before_input(sim::World& world, const sim::TickInput& input) {
  if (std::exchange(is_level_new_, false)) call("begin_level", world.game.level);
  for (const auto& [seat, name, value] : input.messages) {
    if (input.is_leaving(seat)) call("message", KnownThings::key_of(seat), name, value);
  }
  for (const Seat seat : input.leaves) {
    call("leave", KnownThings::key_of(seat));
    context_.set_intents.erase(seat);
    context_.output.steered.reset(seat);
    context_.output.requests.leaves.reset(seat);
    context_.output.requests.kicks.erase(seat);
  }
}

void LuaRules::after_input(sim::World& world, const sim::TickInput& input) {
  // Everyone is seated before any `join` event, so that `world.players()` has all their names.
  for (const sim::Join& join : input.joins)
    call("seat", KnownThings::key_of(join.seat), join.name, join.is_bot, join.profile);
  for (const sim::Join& join : input.joins) call("tell", "join", KnownThings::key_of(join.seat));
  for (const Seat seat : input.reconnections) call("tell", "reconnect", KnownThings::key_of(seat));
  for (const auto& [seat, name, value] : input.messages) {
    if (!input.is_leaving(seat)) call("message", KnownThings::key_of(seat), name, value);
  }
  for (const auto& [seat, intent] : context_.set_intents) world.player(seat)->intent = intent;
  if (!world.holds_events || context_.pause_steps_left == 0) return;
  if (--context_.pause_steps_left == 0) world.is_paused = false;
}

std::optional<std::int64_t> LuaRules::tell_of_hit(const char* hook, const sim::Hit& hit,
                                                  std::optional<Key> bullet) {
  const sim::Attack& attack = hit.attack;
  // A player outlasts the life in which they fired.
  std::optional<Key> attacker = attack.attacker.seat ? key_of_seat(hit.shooter) : std::nullopt;
  if (!attack.attacker.seat && context_.world->find(attack.attacker))
    attacker = context_.known.introduce(attack.attacker);
  return call(hook, context_.known.introduce(hit.target), key_of_seat(hit.shooter), hit.damage,
              attacker, attack.kind, bullet);
}

// The hook also settles the lives that have begun or ended.
bool LuaRules::concerns_scripts(const sim::World& world, const sim::Hit& hit) const {
  return context_.wants_all_hits || !context_.known.changes.empty() || hit.target.seat ||
         !world.game.entities[hit.target.kind].script.file.empty() ||
         (hit.attack.kind && !world.game.bullets[*hit.attack.kind].script.file.empty());
}

std::optional<sim::Health> LuaRules::on_hit(sim::World& world, const sim::Hit& hit) {
  if (!context_.wants_hits || !world.find_in_play(hit.target)) return hit.damage;
  const sim::BulletRef& bullet = hit.attack.bullet;
  const bool has_bullet = sim::find_row(world, bullet).has_value();
  if (!concerns_scripts(world, hit)) {
    // Ids count the things that have been in a hit, whether or not a script has looked.
    context_.known.reserve_id(hit.target);
    if (has_bullet) context_.known.reserve_id(bullet);
    return hit.damage;
  }
  const auto damage = tell_of_hit(
      "hit", hit, has_bullet ? std::optional(context_.known.introduce(bullet)) : std::nullopt);
  return damage ? std::optional(static_cast<sim::Health>(*damage)) : std::nullopt;
}

void LuaRules::on_kill(sim::World& /*world*/, const sim::Hit& hit) {
  tell_of_hit("death", hit, std::nullopt);
}

void LuaRules::on_button(sim::World& world, Seat seat, int button, bool is_down) {
  if (context_.wants_buttons)
    call("button", KnownThings::key_of(seat), world.game.buttons[button], is_down);
}

bool LuaRules::on_shot(sim::World& world, Pattern& pattern, sim::Muzzle& muzzle) {
  if (!context_.wants_shots) return true;
  context_.shot = {&pattern, &muzzle};
  const auto verdict = call("shot", context_.known.introduce(muzzle.source.owner),
                            world.game.weapons[muzzle.source.weapon.value_or(0)].name,
                            world.game.bullets[pattern.bullet].name, muzzle.aim,
                            std::clamp(pattern.pellets + muzzle.extra_pellets, 1, max_pellets));
  context_.shot = {};
  return verdict.has_value();
}

void LuaRules::on_visit(sim::World& /*world*/, const sim::SensorVisit& visit, bool has_entered) {
  const auto visitor =
      has_entered ? std::optional(context_.known.introduce(visit.visitor)) : std::nullopt;
  call("visit", context_.known.introduce(visit.sensor), visit.visitor_id.value, visitor);
}

bool LuaRules::on_pickup(sim::World& /*world*/, Seat taker, const sim::EntityRef& pickup) {
  return call("pickup", KnownThings::key_of(taker), context_.known.introduce(pickup)).has_value();
}

void LuaRules::on_tick(sim::World& world) {
  ++context_.ticks_played;
  const std::pair waves(world.waves.begun,
                        !world.game.waves.empty() && world.waves.wave == world.game.waves.size());
  if (std::exchange(told_waves_, waves) != waves) call("waves", waves.first, waves.second);
  if (!context_.known.changes.empty() || context_.wants_ticks ||
      context_.timers.has_due(context_.ticks_played))
    call("tick");
  const int sweep_period = sweep_period_seconds * context_.game.tick_rate;
  if (context_.has_weak_tables && context_.ticks_played % sweep_period == 0) call("sweep");
}

}  // namespace volley::script
