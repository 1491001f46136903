-- The kinds' scripts, and their pooled instances. An instance holds only what `ready` set up.

local core, context, frozen = require("core"), require("context"), require("frozen")
local events, library = require("events"), require("library")

---@class Kind
---@field id integer
---@field name string
---@field type "bullet"|"enemy"|"pickup"|"entity"|"player"
---@field file string?
---@field is_released_outside boolean
---@field overrides { name: string, value: any, where: string }[]
---@field class table?
---@field properties table<string, any>
---@field parked Instance[]
---@field made integer Instances, in this level.
---@field dropped integer
---@field meta table
---@field fields { name: string, where: string }[]

---@class Instance
---@field fields table<any, any>
---@field subscriptions { name: string, handler: function, claim: Claim, is_cancelled: boolean? }[]
---@field locals { value: any, is_self: boolean, users: { [1]: function, [2]: integer }[] }[]

local components = {}

--- The upvalues that belong to the game's files, and to no call of `ready`.
local shared = {}

-- Visits each upvalue of each of the game's functions that the value leads to.
local function walk(value, seen, visit)
  local kind = type(value)
  if (kind ~= "table" and kind ~= "function") or seen[value] then return end
  seen[value] = true
  if kind == "table" then
    if rawget(value, context.LIFE) then return end
    for _, item in next, value do walk(item, seen, visit) end
    walk(getmetatable(value), seen, visit)
  elseif string.sub(debug.getinfo(value, "S").source, 1, 1) == "@" then
    for at = 1, debug.getinfo(value, "u").nups do
      local _, held = debug.getupvalue(value, at)
      if visit(value, at, debug.upvalueid(value, at), held) then walk(held, seen, visit) end
    end
  end
end

---@param kind Kind
---@param reserved table<string, any> The names that things of this type have already.
function components.load(kind, reserved)
  local class = library.run_file(kind.file)
  local function refuse(why) error(kind.file .. ":1: " .. why, 0) end
  if type(class) ~= "table" then refuse("a kind's script must return a table of its functions") end
  kind.class, kind.properties, kind.made = class, {}, 0
  local names = {}
  for _, hook in ipairs({ "ready", "on_spawn", "update", "on_hit", "on_despawn" }) do
    if class[hook] ~= nil and type(class[hook]) ~= "function" then refuse("`" .. hook .. "` must be a function") end
  end
  for name, default in library.globals.pairs(class.properties or {}) do
    if type(default) == "table" or type(default) == "function" then
      refuse("the property " .. name .. " needs a number, a boolean or a string as its default")
    end
    kind.properties[name], names[#names + 1] = default, name
  end
  for name in library.globals.pairs(reserved) do
    if class[name] ~= nil or kind.properties[name] ~= nil then
      refuse("every " .. kind.type .. " has `" .. name .. "` already; choose another name")
    end
  end

  for _, given in ipairs(kind.overrides) do
    local default = kind.properties[given.name]
    if default == nil then
      error(given.where .. ": " .. kind.file .. " has no such property; it has " ..
        (#names > 0 and table.concat(names, ", ") or "none"), 0)
    elseif type(default) ~= type(given.value) then
      error(given.where .. ": cannot be a " .. type(given.value) .. "; " .. kind.file .. " makes it a " ..
        type(default), 0)
    end
    kind.properties[given.name] = given.value
  end
  if class.on_hit then core.want("on_hit") end
end

function components.finish_loading()
  walk({ library.globals, library.modules }, {}, function(_, _, id)
    shared[id] = true
    return true
  end)
end

-- What `ready`'s functions have kept of its locals, `self` among them.
local function find_locals(instance, self)
  local by_id, kept = {}, { instance.fields }
  for _, standing in ipairs(instance.subscriptions) do kept[#kept + 1] = standing.handler end
  walk(kept, { [self] = true }, function(user, at, id, value)
    if shared[id] then return false end
    if not by_id[id] then
      by_id[id] = { value = frozen.view(value), is_self = rawequal(value, self), users = {} }
      table.insert(instance.locals, by_id[id])
    end
    table.insert(by_id[id].users, { user, at })
    return true
  end)
end

---@param kind Kind
---@return Instance
function components.make(kind)
  local instance = { fields = {}, subscriptions = {}, locals = {} }
  local fields, class = instance.fields, assert(kind.class)
  kind.made = kind.made + 1
  if not class.ready then return instance end

  local function check(key)
    if context.readying ~= instance then
      error("ready's self is used outside its instance, or was kept in a table; only its functions may keep it", 0)
    end
    if kind.meta.reserved[key] then core.touch() end
  end
  local self = setmetatable({}, {
    __metatable = false,
    __index = function(_, key)
      check(key)
      if fields[key] ~= nil then return fields[key] end
      if kind.properties[key] ~= nil then return kind.properties[key] end
      return class[key]
    end,
    __newindex = function(_, key, value)
      check(key)
      fields[key] = value
    end,
  })
  local allowance = core.close_world()
  context.readying = instance
  -- No pcall may catch this, since whether it runs at all depends on warmth.
  core.call_for((coroutine.running()), xpcall, context.enter(class.ready), core.fail, self)
  core.check_caught()
  find_locals(instance, self)
  for key, value in next, fields do fields[key] = frozen.view(value) end
  context.readying = nil
  core.open_world(allowance)
  return instance
end

--- Makes an instance for each slot that the kind's pool has made.
---@param kind Kind
function components.warm(kind)
  local _, _, created = core.stats(kind.id)
  while kind.made < created do table.insert(kind.parked, components.make(kind)) end
end

-- Each local is a new variable, as `ready` left it, so nothing carries over in one.
local function renew_locals(instance, thing)
  for _, variable in ipairs(instance.locals) do
    local value = variable.is_self and thing or variable.value
    local function holder() return value end
    for _, user in ipairs(variable.users) do debug.upvaluejoin(user[1], user[2], holder, 1) end
  end
end

--- Has the parked instances let go of their last lives, so that a weak table cannot tell which were kept.
---@param kind Kind
function components.forget_lives(kind)
  for _, instance in ipairs(kind.parked) do
    renew_locals(instance, nil)
    for _, standing in ipairs(instance.subscriptions) do standing.claim = {} end
  end
end

--- Call it as the life's owner.
---@param kind Kind
---@param thing table
---@return Instance
function components.take(kind, thing)
  local instance = table.remove(kind.parked) or components.make(kind)
  renew_locals(instance, thing)
  for _, standing in ipairs(instance.subscriptions) do
    if not standing.is_cancelled then standing.claim = events.subscribe(standing.name, standing.handler) end
  end
  return instance
end

---@param kind Kind
---@param instance Instance
function components.park(kind, instance)
  local _, _, _, discarded = core.stats(kind.id)
  if kind.dropped < discarded then
    kind.dropped = kind.dropped + 1
  else
    table.insert(kind.parked, instance)
  end
end

return components
