-- Metatables and weak tables, with nothing of the collector's timing to be seen.
--
-- A table's real metatable is a copy of the script's, without `__mode`. The script's own is watched for new
-- metamethods. Weak tables are weak only during `sweep`, which runs at fixed ticks.

local core, context = require("core"), require("context")
local behind, check_table = require("frozen").behind, require("order").check_table

local metatables = {}

local metamethods = { "__index", "__newindex", "__call", "__tostring", "__len", "__pairs", "__eq", "__lt",
  "__le", "__concat", "__close", "__unm", "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow",
  "__band", "__bor", "__bxor", "__bnot", "__shl", "__shr" }
local is_watched = { __mode = true, __metatable = true }
for _, name in ipairs(metamethods) do is_watched[name] = true end

-- A copy has the script's metatable at ORIGINAL. At WATCHER it may have a second copy, for the tables that are
-- metatables themselves.
local ORIGINAL, WATCHER = 1, 2
local copies = setmetatable({}, { __mode = "k" })
local modes = setmetatable({}, { __mode = "k" })

-- What watches a metatable that has none of its own.
local bare = {}
bare.__metatable = bare

local function fill(copy, meta)
  for at = 1, #metamethods do copy[metamethods[at]] = rawget(meta, metamethods[at]) end
  -- Lua follows a chain of tables that are called without running an instruction, so no limit could end it.
  local called = copy.__call
  if type(called) == "table" then copy.__call = function(...) return called(...) end end
  copy.__metatable = rawget(meta, "__metatable")
  if copy.__metatable == nil then copy.__metatable = meta end
  modes[copy] = rawget(meta, "__mode")
  if modes[copy] then core.want_sweeps() end
end

local function refresh(meta)
  local copy = copies[meta]
  fill(copy, meta)
  if not copy[WATCHER] then return end
  fill(copy[WATCHER], meta)
  copy[WATCHER].__newindex = bare.__newindex
end

function bare.__newindex(meta, key, value)
  local outer = debug.getmetatable(meta)[ORIGINAL]
  local handler = outer and rawget(outer, "__newindex")
  if handler == nil then
    rawset(meta, key, value)
  elseif type(handler) == "function" then
    handler(meta, key, value)
  else
    handler[key] = value
  end
  if is_watched[key] then refresh(meta) end
end

local function watcher_for(meta)
  if meta == nil then return bare end
  if not copies[meta][WATCHER] then
    copies[meta][WATCHER] = { meta }
    refresh(meta)
  end
  return copies[meta][WATCHER]
end

local function is_runtimes(real) return real and real ~= bare and not real[ORIGINAL] end

function metatables.set(target, meta)
  check_table(target, "setmetatable")
  local present = debug.getmetatable(target)
  if is_runtimes(present) or (present and present ~= bare and rawget(present[ORIGINAL], "__metatable") ~= nil) then
    error("this metatable is protected", 0)
  end
  if meta ~= nil then
    check_table(meta, "setmetatable")
    meta = behind[meta] or meta
    if rawget(meta, "__gc") then error("__gc would show when the collector runs; use on_despawn", 0) end
    if not copies[meta] then
      copies[meta] = { meta }
      local own = debug.getmetatable(meta)
      if not is_runtimes(own) then debug.setmetatable(meta, watcher_for(own and own[ORIGINAL])) end
    end
    refresh(meta)
  end
  return debug.setmetatable(target, copies[target] and watcher_for(meta) or copies[meta])
end

function metatables.get(value)
  local meta = getmetatable(value)
  if rawequal(meta, bare) then return nil end
  return meta
end

function metatables.rawset(target, key, value)
  if behind[target] then target[key] = value end
  rawset(target, key, value)
  if is_watched[key] and copies[target] then refresh(target) end
  return target
end

--- Drops what only weak tables hold. The runtime must hold nothing that depends on the pools' warmth.
function metatables.sweep()
  context.enter(metatables.sweep)
  for copy, mode in next, modes do copy.__mode = mode end
  collectgarbage()
  for copy in next, modes do copy.__mode = nil end
end

return metatables
