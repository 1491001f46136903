-- What the server calls. `settle` catches up with the lives that have begun and ended meanwhile.

local core, context, components = require("core"), require("context"), require("components")
local api, events, library = require("api"), require("events"), require("library")
local members, things, timers = require("members"), require("things"), require("timers")
local metatables, order, typos = require("metatables"), require("order"), require("typos")
local get, settle = things.get, things.settle

local hooks = {}
local has_started, waves_begun, were_waves_done = false, 0, false

function hooks.add_team(name) table.insert(api.game.teams, name) end

function hooks.add_button(name)
  table.insert(api.game.buttons, name)
  table.insert(members.button_names, name)
end

function hooks.load(name, tick_rate, settings, rules)
  api.game.name, api.game.tick_rate, api.game.settings = name, tick_rate, core.decode(settings) or {}
  timers.tick_rate = tick_rate
  if rules then library.run_file(rules) end
  things.load_kinds()
  components.finish_loading()
end

function hooks.try_ready()
  for _, kind in ipairs(things.kinds) do
    if kind.class then components.make(kind) end
  end
end

--- Has one thing of each kind live and die, so that more of the scripts run. An error here means nothing.
function hooks.try_kinds()
  local globals, player = library.globals, api.players[1].thing
  for _, kind in ipairs(things.kinds) do
    globals.pcall(function()
      local thing = globals.pool.take(kind.type .. ":" .. kind.name, nil, player.x, player.y)
      things.update(1 / timers.tick_rate)
      if thing.hurt then thing:take_hit(65535, player) end
    end)
  end
  globals.pcall(player.hurt, player, 65535)
end

function hooks.sweep()
  settle()
  order.forget_walk()
  for _, kind in ipairs(things.kinds) do components.forget_lives(kind) end
  metatables.sweep()
end

function hooks.begin_level(name)
  api.game.level, things.is_closing, waves_begun, were_waves_done = name, false, 0, false
  things.start_pools()
  settle()
  if not has_started then
    has_started = true
    events.emit("start")
  end
  events.emit("level", name)
end

function hooks.end_level()
  things.is_closing = true
  settle()
  things.release_all()
end

function hooks.seat(key, name, is_bot, profile)
  things.departed[key] = nil
  local life = things.life_of(get(key))
  life.name, life.is_bot, life.is_driven = name, is_bot, is_bot
  -- As a field of the script's own, so that a game which keeps something else there still can.
  rawset(life.thing, "profile", core.decode(profile))
  table.insert(api.players, life)
end

function hooks.tell(name, key)
  settle()
  if get(key) then events.emit(name, get(key)) end
end

function hooks.leave(key)
  local life = things.lives[key]
  for at, other in ipairs(api.players) do
    if other == life then table.remove(api.players, at) end
  end
  hooks.tell("leave", key)
  things.departed[key] = true
  things.finish(life, core.place(key))
  settle()
end

function hooks.close(reason)
  settle()
  events.emit("closing", reason)
  while api.players[1] do hooks.leave(api.players[1].key) end
end

function hooks.message(key, name, value)
  events.emit("message", get(key), name, core.decode(value))
end

--- False if the thing's own script has that hook, and it returns false.
local function call_own_script(thing, name, ...)
  local life = thing and things.life_of(thing)
  local hook = life and life.instance and not life.is_over and life.kind.class[name]
  return type(hook) ~= "function" or context.run(life, hook, thing, ...) ~= false
end

local function tell_own_script(thing, hit)
  if not call_own_script(thing, "on_hit", hit) then hit.cancel = true end
end

-- A thing gets its id when a script first meets it, so a hit shows its attacker only if it is asked.
local attackers = setmetatable({}, { __mode = "k" })

-- A metatable for an event's argument, which has those fields.
local function with_fields(noun, ...)
  local names = {}
  for _, name in ipairs({ ... }) do names[name] = true end
  local checked, check_name = typos.field_checker(noun, names)
  return {
    __metatable = false,
    __index = function(event, key)
      if key == "attacker" then return get(attackers[event]) end
      if not checked[key] then check_name(key) end
    end,
    __newindex = function(event, key, value)
      if not checked[key] then check_name(key) end
      rawset(event, key, value)
    end,
  }
end
local Hit = with_fields("a hit", "target", "attacker", "bullet", "bullet_kind", "shooter", "damage", "cancel")
local Shot = with_fields("a shot", "shooter", "weapon", "bullet", "angle", "pellets", "damage", "cancel")

local function new_hit(target, shooter, damage, attacker, kind, bullet)
  local hit = {
    target = get(target), bullet = get(bullet), shooter = get(shooter), damage = damage, cancel = false,
    bullet_kind = kind and things.kinds[kind + 1].name,
  }
  attackers[hit] = attacker
  return setmetatable(hit, Hit)
end

function hooks.death(victim, ...)
  settle()
  if not get(victim) then return end
  local hit = new_hit(victim, ...)
  events.emit("death", hit.target, hit.shooter, hit)
end

--- The damage, or nil if the hit is cancelled.
function hooks.hit(...)
  settle()
  local hit = new_hit(...)
  local victim = hit.target
  if not victim then return nil end
  tell_own_script(hit.bullet, hit)
  tell_own_script(victim, hit)
  if not events.emit("hit", hit) or hit.cancel then return nil end
  if type(hit.damage) ~= "number" or hit.damage ~= hit.damage then error("a hit's damage must be a number", 0) end
  return math.floor(math.min(math.max(hit.damage, 0), 65535) + 0.5)
end

--- Nil if it is not to be taken.
function hooks.pickup(player, key)
  settle()
  local pickup, hit = get(key), { target = get(player), damage = 0, cancel = false }
  tell_own_script(pickup, hit)
  if pickup and not hit.cancel and (not pickup.alive or events.emit("pickup", get(player), pickup)) then return 1 end
end

function hooks.button(key, name, is_down)
  settle()
  events.emit(is_down and "input:press" or "input:release", get(key), name)
end

--- Nil if the shot is cancelled.
function hooks.shot(key, weapon, bullet, angle, pellets)
  settle()
  local shot = setmetatable({
    shooter = get(key), weapon = weapon, bullet = bullet, angle = angle, pellets = pellets, damage = 1, cancel = false,
  }, Shot)
  if not shot.shooter or not events.emit("weapon:shot", shot) or shot.cancel then return nil end
  core.change_shot(shot.bullet, shot.angle, shot.pellets, shot.damage)
  return 1
end

--- With no `key`, the visitor has left.
function hooks.visit(sensor_key, id, key)
  settle()
  local sensor = get(sensor_key)
  if not sensor then return end
  local life = things.life_of(sensor)
  life.visitors = life.visitors or {}
  local visitor = key and get(key) or life.visitors[id]
  if not visitor or life.is_over then return end
  life.visitors[id] = key and visitor
  call_own_script(sensor, key and "on_enter" or "on_exit", visitor)
  if not life.is_over then events.emit(key and "sensor:enter" or "sensor:exit", sensor, visitor) end
end

function hooks.waves(waves, are_waves_done)
  settle()
  while waves_begun < waves do
    waves_begun = waves_begun + 1
    events.emit("wave", waves_begun)
  end
  if are_waves_done and not were_waves_done then
    were_waves_done = true
    events.emit("waves_done")
  end
end

--- The server leaves it out while it would have nothing to do.
function hooks.tick()
  settle()
  timers.run_due()
  things.update(1 / timers.tick_rate)
  events.emit("tick", 1 / timers.tick_rate)
end

return hooks
