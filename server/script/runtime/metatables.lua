-- Metatables and weak tables, with nothing of the collector's timing to be seen.
--
-- A table's real metatable is a copy of the script's, without `__mode`. The script's own is watched for new
-- metamethods. Weak tables are weak only during `sweep`, which runs at fixed ticks.

local core, context = require("core"), require("context")
local behind, view, check_table = require("frozen").behind, require("frozen").view, require("order").check_table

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
local modes, weak_keyed = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

-- What watches a metatable that has none of its own.
local bare = {}
bare.__metatable = bare

local function field_of_view(meta, name) return view(rawget(behind[meta], name)) end

-- What a read-only metatable leads to stays read-only.
local function reader_of(meta) return behind[meta] and field_of_view or rawget end

local function fill(copy, meta)
  local read = reader_of(meta)
  for at = 1, #metamethods do copy[metamethods[at]] = read(meta, metamethods[at]) end
  -- Lua follows a chain of tables that are called without running an instruction, so no limit could end it.
  local called = copy.__call
  if type(called) == "table" then copy.__call = function(...) return called(...) end end
  copy.__metatable = read(meta, "__metatable")
  if copy.__metatable == nil then copy.__metatable = meta end
  modes[copy] = read(meta, "__mode")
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
  local old = present and present[ORIGINAL]
  if is_runtimes(present) or (old and reader_of(old)(old, "__metatable") ~= nil) then
    error("this metatable is protected", 0)
  end
  if meta ~= nil then
    check_table(meta, "setmetatable")
    if reader_of(meta)(meta, "__gc") then error("__gc would show when the collector runs; use on_despawn", 0) end
    if not copies[meta] then
      copies[meta] = { meta }
      local own = debug.getmetatable(meta)
      if not is_runtimes(own) then debug.setmetatable(meta, watcher_for(own and own[ORIGINAL])) end
    end
    refresh(meta)
    if modes[copies[meta]] == "k" then weak_keyed[target] = true end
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

-- Lua follows a chain of weak keys in quadratic time, and cannot be interrupted meanwhile.
local max_links = 8192

local function count_links()
  local links = 0
  for weak in next, weak_keyed do
    for _, value in next, weak do
      if type(value) == "table" and rawget(weak, value) ~= nil then links = links + 1 end
    end
  end
  return links
end

local function check_links()
  if count_links() <= max_links then return end
  -- Tables that are garbage must not count, since the collector's timing would show.
  collectgarbage()
  if count_links() > max_links then
    error("more than " .. max_links .. ' values in tables with __mode = "k" are keys there too; use "kv", or fields', 0)
  end
end

--- Drops what only weak tables hold. The runtime must hold nothing that depends on the pools' warmth.
function metatables.sweep()
  context.enter(metatables.sweep)
  check_links()
  for copy, mode in next, modes do copy.__mode = mode end
  collectgarbage()
  for copy in next, modes do copy.__mode = nil end
end

return metatables
