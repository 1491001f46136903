-- Bullets, entities and players as scripts see them, from the start of a life to its end.
--
-- A thing is a table that holds just that life's fields, and is emptied when the life ends.

local core, context, components = require("core"), require("context"), require("components")
local frozen, typos = require("frozen"), require("typos")
local LIFE = context.LIFE

---@class Life
---@field id integer
---@field key integer
---@field kind Kind
---@field thing table
---@field name string? A player's.
---@field is_bot boolean?
---@field kick_reason string?
---@field is_driven boolean? A player whose input scripts may set.
---@field instance Instance?
---@field parent Life?
---@field children table<integer, Life>? By id.
---@field claims table<Claim, true>?
---@field values table<string, any>? A copy of its replicated fields, for `on_despawn`.
---@field visitors table<integer, table>? Those in a sensor's area.
---@field is_over boolean?
---@field x number? Where it ended.
---@field y number?

local things = {
  ---@type Kind[]
  kinds = core.kinds(),
  ---@type table<integer, Life> By key.
  lives = {},
  ---@type table<integer, true> By key. The world has a player for a moment after their life is over.
  departed = {},
  ---@type table<string, table<string, any>> By type. The API fills these in.
  getters = {}, setters = {}, methods = {}, extras = {},
  --- While a level ends, nothing more can be taken or fired.
  is_closing = false,
}
local lives = things.lives
local none = {}
local player_kind = { name = "player", type = "player", properties = {} }

---@type Life[] Those with an `update`, oldest first.
local updating = {}

local function describe(life)
  return life.kind.type == "player" and "player " .. life.name or life.kind.name .. " " .. life.id
end

local function refuse_stale(thing)
  error(describe(rawget(thing, LIFE)) .. " is gone; test its `alive` before using it", 0)
end

local Stale = { __metatable = false, __newindex = refuse_stale }
function Stale:__tostring() return describe(rawget(self, LIFE)) end
function Stale:__index(key)
  if key == "alive" or key == "present" then return false end
  if key == "destroy" then return things.release end
  refuse_stale(self)
end

---@param value table
---@return boolean
function things.is_thing(value) return rawget(value, LIFE) ~= nil end

--- The life behind a thing, which may be over.
---@param thing any
---@return Life
function things.life_of(thing)
  local life = type(thing) == "table" and rawget(thing, LIFE)
  if not life then
    core.touch()
    error("expected a bullet, an enemy, a pickup, an entity or a player, not " .. type(thing) ..
      "; if this is a method, call it with a colon", 0)
  end
  return life
end

---@param thing any
---@return integer
function things.key_of(thing)
  local life = things.life_of(thing)
  if life.is_over then refuse_stale(thing) end
  return life.key
end

---@param thing any
---@return integer?
function things.optional_key(thing) return thing ~= nil and things.key_of(thing) or nil end

-- What a script's method starts belongs to its own thing, whoever calls it.
local as_methods = setmetatable({}, { __mode = "k" })
local function as_method(run)
  if as_methods[run] then return as_methods[run] end
  as_methods[run] = function(self, ...)
    local life = type(self) == "table" and rawget(self, LIFE)
    if not life then return run(self, ...) end
    return context.call(not life.x and life or nil, run, self, ...)
  end
  return as_methods[run]
end

local function merged(...)
  local all = {}
  for _, members in ipairs({ ... }) do
    for name, member in next, members do all[name] = member end
  end
  return all
end

local function add_field(name, getters, setters)
  getters[name] = function(life)
    if life.is_over and life.values then return life.values[name] end
    return core.field(life.key, name)
  end
  setters[name] = function(key, value)
    core.set_field(key, name, value)
    if lives[key].values then lives[key].values[name] = core.field(key, name) end
  end
end

local function metatable_for(kind)
  local getters, setters = merged(things.getters[kind.type]), merged(things.setters[kind.type])
  local methods = merged(things.extras[kind.type], things.methods[kind.type])
  kind.fields = core.fields(kind.id)
  for _, field in ipairs(kind.fields) do
    if things.getters[kind.type][field.name] or methods[field.name]
      or (kind == player_kind and field.name == "profile") then
      error(field.where .. ": every " .. kind.type .. " has this already; choose another name", 0)
    end
    add_field(field.name, getters, setters)
  end
  local meta = { __tostring = Stale.__tostring, reserved = {} }
  meta.__metatable = frozen.view(meta.reserved)
  for _, names in ipairs({ getters, things.methods[kind.type] }) do
    for name in next, names do meta.reserved[name] = true end
  end

  if kind.file then components.load(kind, meta.reserved) end
  local checked, check_name = typos.field_checker((kind == player_kind and "a " or "the " .. kind.type .. " ") ..
    kind.name, getters, methods, { profile = kind == player_kind or nil })
  meta.__index = core.indexer(LIFE, getters, methods, kind.properties, kind.class, as_method, checked, check_name)

  function meta.__newindex(thing, key, value)
    local instance = thing[LIFE].instance
    if setters[key] then
      setters[key](things.key_of(thing), value)
    elseif meta.reserved[key] then
      error("`" .. key .. "` cannot be set" .. ((key == "x" or key == "y") and "; use move_to" or ""), 0)
    elseif instance and instance.fields[key] ~= nil then
      error("`" .. tostring(key) .. "` was set in ready, so it is read-only; set it in on_spawn", 0)
    else
      if not checked[key] then check_name(key) end
      rawset(thing, key, value)
    end
  end
  return meta
end

function things.load_kinds()
  player_kind.meta = metatable_for(player_kind)
  for at, kind in ipairs(things.kinds) do
    kind.id = at - 1
    kind.meta = metatable_for(kind)
  end
  typos.check_hooks(things.kinds)
end

-- The custom properties of the object that placed it take the place of its script's.
local function take_properties(life)
  local object = core.object_of(life.key)
  for name, default in next, object and life.kind.properties or none do
    local given = object.properties[name]
    if given ~= nil and type(given) ~= type(default) then
      error(string.format("%s:1: the property %s is a %s, but object %d of the map gives a %s", life.kind.file, name,
        type(default), object.id, type(given)), 0)
    end
    rawset(life.thing, name, given)
  end
end

local function spawn(life)
  local class = life.kind.class
  if life.kind.type ~= "bullet" and next(life.kind.properties) then take_properties(life) end
  if class.on_despawn and life.kind.fields[1] then
    life.values = {}
    for _, field in ipairs(life.kind.fields) do life.values[field.name] = core.field(life.key, field.name) end
  end
  life.instance = components.take(life.kind, life.thing)
  if class.update then
    if not updating[1] then core.want("tick") end
    updating[#updating + 1] = life
  end
  if class.on_spawn then context.enter(class.on_spawn)(life.thing) end
end

--- The thing with that key, whose life starts for the scripts if it has not yet. Nil if it is gone.
---@param key integer?
---@param parent Life?
---@return table?
function things.get(key, parent)
  local known = lives[key]
  if known then return known.thing end
  if not key or things.departed[key] then return nil end
  local id, kind_id = core.identify(key)
  if not id then return nil end
  local kind = kind_id and things.kinds[kind_id + 1] or player_kind
  local life = { id = id, key = key, kind = kind, parent = parent }
  life.thing = setmetatable({ [LIFE] = life }, kind.meta)
  lives[key] = life
  if parent then
    parent.children = parent.children or {}
    parent.children[life.id] = life
  end
  if kind.class then context.run(life, spawn, life) end
  return life.thing
end

---@type fun(by_id: table<integer, any>): any[]
things.in_order = core.in_order

--- From now on no timer, event or hook of its own runs, but `on_despawn`.
---@param life Life
local function silence(life, x, y)
  life.is_over, life.x, life.y = true, x, y
  if not life.claims then return end
  for claim in next, life.claims do context.cancel(claim) end
end

--- For one that the world has released, or a player who leaves.
---@param life Life
function things.finish(life, x, y)
  local thing, kind = life.thing, life.kind
  lives[life.key] = nil
  silence(life, x, y)
  if life.parent then life.parent.children[life.id] = nil end
  if life.instance then
    if kind.class.on_despawn then context.run(nil, kind.class.on_despawn, thing) end
    components.park(kind, life.instance)
  end
  if life.children then
    for _, child in ipairs(things.in_order(life.children)) do core.release(child.key) end
  end
  for key in next, thing do
    if not rawequal(key, LIFE) then thing[key] = nil end
  end
  life.instance, life.parent, life.values, life.visitors = nil, nil, nil, nil
  debug.setmetatable(thing, Stale)
end

-- An error that a script catches can cut a list of changes short. Its rest is settled next.
local unfinished, settling = {}, context.settling
local Changes = {
  __close = function(changes)
    if settling[#settling] ~= changes then return end
    settling[#settling] = nil
    if (changes.done or 0) < #changes then
      table.insert(unfinished, changes)
      core.want("tick")
    end
  end,
}

--- Catches up with the lives that the world has begun and ended.
--- It takes them all first, so that a script that runs meanwhile settles only what it has caused.
--- Otherwise each would nest the next, until the C stack overflows.
function things.settle()
  while true do
    local taken = unfinished[1] and table.remove(unfinished, 1) or core.take_changes()
    if not taken then return end
    local changes <close> = setmetatable(taken, Changes)
    settling[#settling + 1] = changes
    for at = 1, #changes, 3 do
      local ended = changes[at + 1] and lives[changes[at]]
      if ended then silence(ended, changes[at + 1], changes[at + 2]) end
    end
    for at = (changes.done or 0) + 1, #changes, 3 do
      changes.done = at + 2
      local key, x = changes[at], changes[at + 1]
      if not x then
        things.get(key)
      elseif lives[key] then
        things.finish(lives[key], x, changes[at + 2])
      end
    end
  end
end

---@param thing table
---@return boolean
function things.release(thing)
  local life = things.life_of(thing)
  local was_alive = not life.is_over and core.release(life.key)
  things.settle()
  return was_alive
end

function things.update(seconds)
  local kept = 0
  local count = #updating
  if count == 0 then return end
  for at = 1, count do
    local life = updating[at]
    if not life.is_over then
      context.owner = life
      context.enter(life.kind.class.update)(life.thing, seconds)
    end
  end
  context.owner = nil
  for at = 1, #updating do
    local life = updating[at]
    updating[at] = nil
    if not life.is_over then
      kept = kept + 1
      updating[kept] = life
    end
  end
end

--- An `on_despawn` may come upon more things. None may be left, since the next level reuses the keys.
function things.release_all()
  repeat
    local by_id = {}
    for _, life in next, lives do
      if life.kind ~= player_kind then by_id[life.id] = life end
    end
    for _, life in ipairs(things.in_order(by_id)) do things.release(life.thing) end
  until next(by_id) == nil
end

function things.start_pools()
  for _, kind in ipairs(things.kinds) do
    kind.parked, kind.made, kind.dropped = {}, 0, 0
    if kind.class then components.warm(kind) end
  end
end

return things
