-- What games call. ../volley.lua describes each of these.

local core, components, things = require("core"), require("components"), require("things")
local events, timers, json = require("events"), require("timers"), require("json")
local globals = require("library").globals
local key_of, get = things.key_of, things.get

local api = {
  ---@type Life[] In the order in which they joined.
  players = {},
  --- While a level ends, nothing more can be taken or fired.
  is_closing = false,
}

local function optional_key(thing) return thing ~= nil and key_of(thing) or nil end

local function settled(...)
  things.settle()
  return ...
end

local function check_keys(given, known, what)
  if type(given) ~= "table" then error(what .. " needs a table", 0) end
  for key in globals.pairs(given) do
    if not string.find(known, " " .. globals.tostring(key) .. ",", 1, true) then
      error(what .. " has no key `" .. globals.tostring(key) .. "`; it takes" .. string.sub(known, 1, -2), 0)
    end
  end
end

-- Kinds by name. "pickup:frost" tells apart two that share one.

local kinds_by_name, ranges = {}, { player = { 0, 0 } }
for at, kind in ipairs(things.kinds) do
  kinds_by_name[kind.name] = kinds_by_name[kind.name] == nil and kind
  kinds_by_name[kind.type .. ":" .. kind.name] = kind
  ranges[kind.type] = { ranges[kind.type] and ranges[kind.type][1] or at - 1, at }
end
for _, name in ipairs({ "bullet", "enemy", "pickup" }) do ranges[name] = ranges[name] or ranges.player end

---@return Kind
local function kind_named(name)
  local kind = kinds_by_name[name]
  if kind then return kind end
  name = globals.tostring(name)
  if kind == false then
    error('several kinds are named "' .. name .. '"; write "enemy:' .. name .. '" or the like', 0)
  end
  local names = {}
  for at, known in ipairs(things.kinds) do names[at] = known.name end
  error('there is no kind "' .. name .. '"; the game has ' .. table.concat(names, ", "), 0)
end

-- Things.

local function place_of(life)
  if life.x then return life.x, life.y end
  return core.place(life.key)
end

local function offset_to(thing, other)
  local x, y = place_of(things.life_of(thing))
  if type(other) ~= "table" then error("expected a thing, or a table with x and y, not " .. type(other), 0) end
  return other.x - x, other.y - y
end

local function fire(shooter, shot, x, y, angle)
  check_keys(shot, " bullet, x, y, angle, pellets, spread, jitter,", "fire")
  if api.is_closing then return false end
  return settled(core.fire(shooter, shot.x or x, shot.y or y, shot.angle or angle, shot.bullet,
    shot.pellets or 1, shot.spread, shot.jitter or 0))
end

local function record_field(at)
  return function(life) return (select(at, core.record(life.key))) end
end

local function passing_key(native)
  return function(thing, value) return native(key_of(thing), value) end
end

local function set_course(thing, angle, speed) core.set_course(key_of(thing), angle, speed) end

local Thing = {
  getters = {
    alive = function(life) return not life.is_over and core.is_alive(life.key) end,
    id = function(life) return life.id end,
    kind = function(life) return life.kind.name end,
    type = function(life) return life.kind.type end,
    x = function(life) return (place_of(life)) end,
    y = function(life) return (select(2, place_of(life))) end,
    angle = function(life) return core.angle(key_of(life.thing)) end,
  },
  methods = {
    distance_to = function(thing, other)
      local x, y = offset_to(thing, other)
      return math.sqrt(x * x + y * y)
    end,
    angle_to = function(thing, other)
      local x, y = offset_to(thing, other)
      return math.deg(core.atan(y, x)) % 360
    end,
    move_to = function(thing, x, y)
      if not core.move(key_of(thing), x, y, things.life_of(thing).kind.is_released_outside) then
        things.release(thing)
      end
    end,
    fire = function(thing, shot) return fire(key_of(thing), shot, thing.x, thing.y, thing.angle) end,
  },
}

local Pooled = {
  getters = { parent = function(life) return life.parent and life.parent.thing end },
  methods = {
    destroy = things.release,
    set_course = set_course,
    stop = function(thing) set_course(thing, thing.angle, 0) end,
  },
}

local Actor = {
  getters = {
    health = function(life) return life.is_over and 0 or (core.health(life.key)) end,
    full_health = function(life) return (select(2, core.health(key_of(life.thing)))) end,
  },
  setters = { health = core.set_health },
  methods = {
    hurt = function(actor, damage, by) settled(core.hurt(key_of(actor), damage, optional_key(by))) end,
    give_weapon = passing_key(core.give_weapon),
    take_weapon = passing_key(core.take_weapon),
    add_effect = passing_key(core.add_effect),
    add_modifiers = function(actor, more)
      check_keys(more, " damage, rate, speed, pellets, caps,", "add_modifiers")
      core.add_modifiers(key_of(actor), more.damage or 1, more.rate or 1, more.speed or 1,
        more.pellets or 0, more.caps or 0)
    end,
  },
}

local Bullet = { getters = { owner = function(life) return get(core.owner(key_of(life.thing))) end } }
local Enemy = { methods = { roam = passing_key(core.roam) } }

local Player = {
  getters = {
    present = function(life) return not life.is_over end,
    name = function(life) return life.name end,
    seat = record_field(1),
    kills = record_field(2),
    deaths = record_field(3),
    team = record_field(4),
  },
  setters = { team = function(key, team) settled(core.set_team(key, team)) end },
  methods = {
    revive = passing_key(core.revive),
    send = function(player, name, value) core.send(name, json.encode(value), key_of(player)) end,
  },
}

-- A method that is taken from one type of thing must not be called on another.
local function only_for(types, name, method)
  return function(thing, ...)
    local actual = things.life_of(thing).kind.type
    if not types[actual] then error("a " .. actual .. " has no " .. name, 0) end
    return method(thing, ...)
  end
end

for _, part in ipairs({
  { Thing, bullet = true, enemy = true, pickup = true, player = true },
  { Pooled, bullet = true, enemy = true, pickup = true },
  { Actor, enemy = true, player = true },
  { Bullet, bullet = true }, { Enemy, enemy = true }, { Player, player = true },
}) do
  for _, type_name in ipairs({ "bullet", "enemy", "pickup", "player" }) do
    for _, group in ipairs({ "getters", "setters", "methods" }) do
      local members = things[group][type_name] or {}
      things[group][type_name] = members
      for name, member in next, part[type_name] and part[1][group] or {} do
        members[name] = group == "methods" and only_for(part, name, member) or member
      end
    end
  end
end

-- pool

local pool = { release = things.release }

-- A kind's id, or nil and a player's key.
local function pool_of(which)
  if type(which) ~= "table" then return kind_named(which).id, nil end
  if things.life_of(which).kind.type ~= "player" then error("name a kind, or give a player", 0) end
  return nil, key_of(which)
end

function pool.take(name, parent, x, y)
  local kind, parent_key = kind_named(name), optional_key(parent)
  local parent_life = parent and things.life_of(parent)
  local owner = parent_life
  while owner and owner.kind.type == "pickup" do owner = owner.parent end
  if api.is_closing then return nil end
  return get((core.take(kind.id, owner and owner.key, parent_key, x or 0, y or 0)), parent_life)
end

function pool.prewarm(which, count)
  local id, player = pool_of(which)
  core.prewarm(id, player, count)
  if id and things.kinds[id + 1].class then components.warm(things.kinds[id + 1]) end
end

function pool.set_max(which, count)
  local id, player = pool_of(which)
  core.set_max(id, player, count)
end

function pool.stats(which)
  local active, parked, created = core.stats(pool_of(which))
  return { active = active, parked = parked, created = created }
end

-- world

local world = { size = core.size, can_see = core.can_see }

-- The values of `Query::Order`.
local NEAREST_FIRST, ONLY_NEAREST, BY_ID = 0, 1, 2

local function search(x, y, radius, what, order)
  local range = ranges[what or "enemy"]
  if not range then range = { kind_named(what).id, kind_named(what).id + 1 } end
  -- The things take the place of their keys, which saves making a second list.
  local found, count = core.near(x, y, radius, what == nil or what == "player", range[1], range[2], order), 0
  for at = 1, #found do
    local thing = get(found[at])
    found[at] = nil
    if thing then
      count = count + 1
      found[count] = thing
    elseif order == ONLY_NEAREST then -- The nearest is a player who is just leaving.
      return search(x, y, radius, what, NEAREST_FIRST)
    end
  end
  return found
end

function world.near(x, y, radius, what) return search(x, y, radius, what, NEAREST_FIRST) end
function world.nearest(x, y, radius, what) return search(x, y, radius, what, ONLY_NEAREST)[1] end
function world.all(what) return search(0, 0, math.huge, what, BY_ID) end

function world.players()
  core.touch()
  local players = {}
  for at, life in ipairs(api.players) do players[at] = life.thing end
  return players
end

function world.is_open(x, y, radius) return core.is_open(x, y, radius or 0) end
function world.random_point(radius) return core.random_point(radius or 0) end
function world.fire(shot) return fire(nil, shot, nil, nil, 0) end

-- game

local game = { teams = {}, is_paused = core.is_paused, change_level = core.choose_level }

function game.time()
  core.touch()
  return timers.now / timers.tick_rate
end

function game.send(name, value) core.send(name, json.encode(value)) end
function game.publish(name, value) core.publish(name, json.encode(value)) end
function game.finish(result) core.finish(json.encode(result)) end
function game.pause(seconds) core.set_paused(true, seconds) end
function game.resume() core.set_paused(false) end

local function emit(name, ...)
  core.touch()
  return events.emit(name, ...)
end

globals.pool, globals.world, globals.game = pool, world, game
globals.events = { on = events.on, emit = emit }
globals.timers = { after = timers.after, every = timers.every, tween = timers.tween }
api.game = game

return api
