-- What the server calls. `settle` catches up with the lives that have begun and ended meanwhile.

local core, context, components = require("core"), require("context"), require("components")
local api, events, library = require("api"), require("events"), require("library")
local things, timers = require("things"), require("timers")
local get, settle = things.get, things.settle

local hooks = {}
local has_started, waves_begun, were_waves_done = false, 0, false

function hooks.add_team(name) table.insert(api.game.teams, name) end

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

function hooks.begin_level(name)
  api.game.level, api.is_closing, waves_begun, were_waves_done = name, false, 0, false
  things.start_pools()
  if not has_started then
    has_started = true
    events.emit("start")
  end
  events.emit("level", name)
end

function hooks.end_level()
  api.is_closing = true
  settle()
  things.release_all()
end

function hooks.seat(key, name)
  things.departed[key] = nil
  local life = things.life_of(get(key))
  life.name = name
  table.insert(api.players, life)
end

function hooks.tell(name, key, other_key)
  settle()
  if get(key) then events.emit(name, get(key), get(other_key)) end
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

local function tell_own_script(thing, hit)
  local life = thing and things.life_of(thing)
  local on_hit = life and life.instance and not life.is_over and life.kind.class.on_hit
  if on_hit and context.run(life, on_hit, thing, hit) == false then hit.cancel = true end
end

--- The damage, or nil if the hit is cancelled.
function hooks.hit(target, bullet, shooter, damage)
  settle()
  local hit = { target = get(target), bullet = get(bullet), shooter = get(shooter), damage = damage, cancel = false }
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

function hooks.tick(waves, are_waves_done)
  timers.now = timers.now + 1
  settle()
  while waves_begun < waves do
    waves_begun = waves_begun + 1
    events.emit("wave", waves_begun)
  end
  if are_waves_done and not were_waves_done then
    were_waves_done = true
    events.emit("waves_done")
  end
  timers.run_due()
  things.update(1 / timers.tick_rate)
  events.emit("tick", 1 / timers.tick_rate)
end

return hooks
