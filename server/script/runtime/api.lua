-- What games call. ../volley.lua describes each of these.

local core, components, things = require("core"), require("components"), require("things")
local events, timers, json = require("events"), require("timers"), require("json")
local globals, members = require("library").globals, require("members")
local key_of, optional_key, get = things.key_of, things.optional_key, things.get

local api = {
  ---@type Life[] In the order in which they joined.
  players = {},
  ---@type string[]? All that the match has reported, as JSON. Only a test keeps them.
  reports = nil,
}

-- Kinds by name. "pickup:frost" tells apart two that share one.

local kinds_by_name, ranges = {}, { player = { 0, 0 } }
for at, kind in ipairs(things.kinds) do
  kinds_by_name[kind.name] = kinds_by_name[kind.name] == nil and kind
  kinds_by_name[kind.type .. ":" .. kind.name] = kind
  ranges[kind.type] = { ranges[kind.type] and ranges[kind.type][1] or at - 1, at }
end
for _, name in ipairs({ "bullet", "enemy", "pickup", "entity" }) do ranges[name] = ranges[name] or ranges.player end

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

-- pool

local pool = { release = things.release }

-- A kind's id, or nil and a player's key.
local function pool_of(which)
  if type(which) ~= "table" then return kind_named(which).id, nil end
  if things.life_of(which).kind.type ~= "player" then error("name a kind, or give a player", 0) end
  return nil, key_of(which)
end

function pool.take(name, parent, x, y)
  if type(parent) == "number" then error("take needs a parent, or nil, before x and y", 0) end
  local kind, parent_key = kind_named(name), optional_key(parent)
  local parent_life = parent and things.life_of(parent)
  local owner = parent_life
  while owner and owner.kind.type == "pickup" do owner = owner.parent end
  if things.is_closing then return nil end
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

-- What a search looks for, as `read_query` takes it: the first kind, the end of the kinds, and players or not.
local function select_kinds(range, has_players) return range[1] | range[2] << 16 | (has_players and 1 << 32 or 0) end

local ANY_ACTOR, selections = select_kinds(ranges.enemy, true), {}
for name, range in next, ranges do selections[name] = select_kinds(range, name == "player") end

local function selection_of(what)
  if not what then return what == nil and ANY_ACTOR or selections.enemy end
  local id = kind_named(what).id
  selections[what] = select_kinds({ id, id + 1 }, false)
  return selections[what]
end

local function search(x, y, radius, what, is_by_id)
  -- The things take the place of their keys, which saves making a second list.
  local found, count = core.near(x, y, radius, selections[what] or selection_of(what), is_by_id), 0
  for at = 1, #found do
    local thing = get(found[at])
    found[at] = nil
    if thing then
      count = count + 1
      found[count] = thing
    end
  end
  return found
end

function world.near(x, y, radius, what) return search(x, y, radius, what, false) end
function world.all(what) return search(0, 0, math.huge, what, true) end

local nearest = core.nearest
function world.nearest(x, y, radius, what)
  local key = nearest(x, y, radius, selections[what] or selection_of(what))
  -- The nearest may be a player who is just leaving.
  return key and (get(key) or search(x, y, radius, what, false)[1])
end

function world.players()
  core.touch()
  local players = {}
  for at, life in ipairs(api.players) do players[at] = life.thing end
  return players
end

function world.is_open(x, y, radius) return core.is_open(x, y, radius or 0) end
function world.random_point(radius) return core.random_point(radius or 0) end
function world.find_path(x1, y1, x2, y2, radius) return (core.path(x1, y1, x2, y2, radius or 0)) end

function world.raycast(x1, y1, x2, y2, shooter)
  local x, y, distance, key = core.raycast(x1, y1, x2, y2, optional_key(shooter))
  return x and { x = x, y = y, distance = distance, thing = get(key) }
end

function world.objects(filter)
  filter = filter or {}
  members.check_keys(filter, " class, name, layer,", "world.objects")
  return core.objects(filter.class, filter.name, filter.layer)
end

-- The id may come from a client, so anything but a whole number just finds nothing.
function world.from_net_id(id, what)
  core.touch()
  id = type(id) == "number" and math.tointeger(id)
  if id and id >= 0 and id < 1 << 32 then return get(core.find_by_net_id(id, what == "bullet")) end
  return nil
end

function world.fire(shot) return members.fire(nil, shot, nil, nil, 0) end

-- game

local game = { teams = {}, buttons = {}, is_paused = core.is_paused, change_level = core.choose_level }

function game.time() return (core.time()) end
function game.send(name, value) core.send(name, json.encode(value)) end
function game.publish(name, value) core.publish(name, json.encode(value)) end
function game.finish(result) core.finish(json.encode(result)) end
function game.pause(seconds) core.set_paused(true, seconds) end
function game.resume() core.set_paused(false) end

-- Deep enough to hold the deepest profile in a list of players.
local max_report_depth = 24

function game.report(value)
  local text = json.encode(value, max_report_depth)
  core.report(text)
  if api.reports then table.insert(api.reports, text) end
end

function game.add_bot(name) core.add_player(name or "", true) end
function game.fill_with_bots(players) core.fill_seats(players) end

function game.is_bot(player) return things.life_of(player).is_bot == true end

function game.remove_bot(bot)
  if not game.is_bot(bot) then error("only a bot can be removed", 0) end
  if bot.present then core.remove_player(key_of(bot)) end
end

local function emit(name, ...)
  core.touch()
  return events.emit(name, ...)
end

globals.pool, globals.world, globals.game = pool, world, game
globals.events = { on = events.on, emit = emit }
globals.timers = {
  after = timers.after, every = timers.every, tween = timers.tween,
  sequence = timers.sequence, wait = timers.wait, wait_until = timers.wait_until,
}
api.game = game

return api
