-- Lua's standard library as games get it: the same in every run, bounded, and with no way out.

local core, context, frozen = require("core"), require("context"), require("frozen")
local LIFE, behind = context.LIFE, frozen.behind

local function copy(from, ...)
  local to = {}
  for _, name in ipairs({ ... }) do to[name] = from[name] end
  return to
end

local library = copy(_G, "assert", "error", "getmetatable", "ipairs", "rawequal", "rawget", "rawlen",
  "select", "tonumber", "type", "_VERSION")
library._G = library
library.utf8 = copy(utf8, "char", "charpattern", "codepoint", "codes", "len", "offset")
library.string = copy(string, "byte", "char", "len", "lower", "pack", "packsize", "reverse", "sub",
  "unpack", "upper")
library.table = copy(table, "pack")
library.math = copy(math, "abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
  "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult")
getmetatable("").__index = library.string
getmetatable("").__metatable = false

-- Order. Lua's own depends on addresses, and on a seed from the clock.

local ranks = { number = 1, string = 2, boolean = 3, table = 4 }

local function rank_of(key)
  local rank = ranks[type(key)]
  if rank == 3 then return rank, key and 1 or 0 end
  if rank ~= 4 and rank then return rank, key end
  local life = rank and rawget(key, LIFE)
  if life then return rank, life.id end
  error("a key that is a " .. type(key) .. " has no order; use numbers, strings or things", 0)
end

local function check_table(value, name)
  if type(value) ~= "table" then error(name .. " needs a table, not " .. type(value), 0) end
end

local function keys_of(from)
  local keys, unordered = core.ordered_keys(from, LIFE)
  if not keys then rank_of(unordered) end
  return keys
end

function library.pairs(from)
  check_table(from, "pairs")
  local meta = debug.getmetatable(from)
  if meta and rawget(meta, "__pairs") then return meta.__pairs(from) end
  local source = behind[from] or from
  local keys, at = keys_of(source), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(source, keys[at]) ~= nil
    local key = keys[at]
    if key ~= nil then return key, from[key] end
  end, from, nil
end

local function is_before(a, b)
  local a_rank, a_place = rank_of(a)
  local b_rank, b_place = rank_of(b)
  return a_rank < b_rank or (a_rank == b_rank and a_place < b_place)
end

-- The loop over `next` that is under way, so that it need not search for each key.
local walk = {}

local function walk_on(from, after)
  local source = behind[from] or from
  if not (rawequal(walk.source, source) and rawequal(walk.keys[walk.at], after)) then
    walk = { source = source, keys = keys_of(source), at = 0 }
    while walk.keys[walk.at + 1] ~= nil and not is_before(after, walk.keys[walk.at + 1]) do walk.at = walk.at + 1 end
  end
  repeat walk.at = walk.at + 1 until walk.keys[walk.at] == nil or rawget(source, walk.keys[walk.at]) ~= nil
  return walk.keys[walk.at]
end

local function first_key(from)
  local source, first = behind[from] or from, nil
  if rawequal(walk.source, source) then walk = {} end
  for key in next, source do
    if not rawequal(key, LIFE) and (first == nil or is_before(key, first)) then first = key end
  end
  return first
end

function library.next(from, after)
  check_table(from, "next")
  local key
  if after == nil then key = first_key(from) else key = walk_on(from, after) end
  if key == nil then return nil end
  return key, from[key]
end

local function less(a, b) return a < b end

-- A merge sort, which keeps equals in order. Lua's own draws its pivots from the clock.
function library.table.sort(list, is_less)
  check_table(list, "sort")
  is_less = is_less or less
  local count, width, from, to = #list, 1, {}, {}
  for at = 1, count do from[at] = list[at] end
  while width < count do
    for first = 1, count, 2 * width do
      local middle, stop = math.min(first + width, count + 1), math.min(first + 2 * width, count + 1)
      local left, right = first, middle
      for at = first, stop - 1 do
        if left < middle and (right == stop or not is_less(from[right], from[left])) then
          to[at], left = from[left], left + 1
        else
          to[at], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, count do list[at] = from[at] end
end

-- Addresses and the collector.

function library.tostring(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then return value ~= value and "nan" or tostring(value) end
  local meta = debug.getmetatable(value)
  return meta and rawget(meta, "__tostring") and tostring(value) or kind
end

function library.string.format(pattern, ...)
  if type(pattern) ~= "string" then error("format needs a string first, not " .. type(pattern), 0) end
  if string.find(string.gsub(pattern, "%%%%", ""), "%%[-+ #%d.]*p") then error("%p would show an address", 0) end
  local values = table.pack(...)
  for at = 1, values.n do
    local kind = type(values[at])
    if kind == "table" or kind == "function" then values[at] = library.tostring(values[at]) end
  end
  return string.format(pattern, table.unpack(values, 1, values.n))
end

function library.print(...)
  local words = table.pack(...)
  for at = 1, words.n do words[at] = library.tostring(words[at]) end
  core.print(table.concat(words, " "))
end

local metamethods = { "__index", "__newindex", "__call", "__tostring", "__len", "__pairs", "__eq", "__lt",
  "__le", "__concat", "__close", "__unm", "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow",
  "__band", "__bor", "__bxor", "__bnot", "__shl", "__shr" }
local real_metatables = setmetatable({}, { __mode = "k" })

-- The table gets a copy, to which no __mode can be added later.
function library.setmetatable(target, meta)
  check_table(target, "setmetatable")
  local present = debug.getmetatable(target)
  if present and real_metatables[present.__metatable] ~= present then error("this metatable is protected", 0) end
  if meta == nil then return debug.setmetatable(target, nil) end
  check_table(meta, "setmetatable")
  if rawget(meta, "__gc") or rawget(meta, "__mode") then error("__gc and __mode would show the collector", 0) end
  local real = real_metatables[meta] or {}
  real_metatables[meta] = real
  for _, name in ipairs(metamethods) do real[name] = rawget(meta, name) end
  -- Lua follows a chain of tables that are called without running an instruction, so no limit could end it.
  local called = real.__call
  if type(called) == "table" then real.__call = function(...) return called(...) end end
  real.__metatable = rawget(meta, "__metatable")
  if real.__metatable == nil then real.__metatable = meta end
  return debug.setmetatable(target, real)
end

function library.rawset(target, key, value)
  if behind[target] then target[key] = value end
  return rawset(target, key, value)
end

-- Limits, which a script can neither catch nor get round in one long call.

local function after_pcall(owner, is_ok, ...)
  if not is_ok then
    core.check_caught((...) == "not enough memory")
    context.owner = owner
  end
  return is_ok, ...
end

function library.pcall(run, ...) return after_pcall(context.owner, pcall(run, ...)) end

local function after_xpcall(handler, is_ok, ...)
  if is_ok then return true, ... end
  return false, (handler(...))
end

-- Lua counts no instructions in a real message handler.
function library.xpcall(run, handler, ...) return after_xpcall(handler, library.pcall(run, ...)) end

function library.string.rep(text, count, separator)
  local size = string.len(text) + string.len(separator or "")
  core.check_size(size * (count + 0.0))
  return size == 0 and "" or string.rep(text, count, separator)
end

function library.string.find(text, pattern, start, is_plain)
  core.rehearse(text, pattern, false, start, is_plain)
  return string.find(text, pattern, start, is_plain)
end

function library.string.match(text, pattern, start)
  core.rehearse(text, pattern, false, start)
  return string.match(text, pattern, start)
end

function library.string.gmatch(text, pattern, start)
  -- Here a ^ is no anchor.
  core.rehearse(string.sub(text, start or 1), (string.gsub(pattern, "^^", "%%^")), true)
  return string.gmatch(text, pattern, start)
end

function library.string.gsub(text, pattern, replacement, most)
  core.rehearse(text, pattern, true)
  if type(replacement) == "table" and debug.getmetatable(replacement) then
    return string.gsub(text, pattern, function(key) return replacement[key] end, most)
  end
  return string.gsub(text, pattern, replacement, most)
end

-- Lua's own loops run no instructions, so no limit could end a long one that goes through
-- metamethods. This one returns to Lua after every `stride` items.
local stride = 256

local function move_in_strides(from, first, last, at, to)
  if last + 0.0 - first < stride then return table.move(from, first, last, at, to) end
  first, last, at, to = first + 0, last + 0, at + 0, to or from
  local start, stop, step = first, last, stride
  -- From the end, where an overlapping range would otherwise overwrite itself.
  if rawequal(from, to) and at > first and at <= last then
    start, stop, step = last - (last - first) % stride, first, -stride
  end
  for low = start, stop, step do table.move(from, low, low + math.min(stride - 1, last - low), at + low - first, to) end
  return to
end

library.table.move = move_in_strides

function library.table.concat(list, separator, first, last)
  if debug.getmetatable(list) then
    check_table(list, "concat")
    first, last = first or 1, last or #list
    list = move_in_strides(list, first, last, first, {})
  end
  return table.concat(list, separator, first, last)
end

function library.table.unpack(list, first, last)
  if debug.getmetatable(list) then
    first, last = first or 1, last or #list
    list = move_in_strides(list, first, last, first, {})
  end
  return table.unpack(list, first, last)
end

-- A length can be anything, from __len or from a few far-flung keys.
function library.table.insert(list, ...)
  check_table(list, "insert")
  local count, at, value = #list, ...
  if select("#", ...) == 1 then at, value = count + 1, at end
  if type(at) ~= "number" then error("insert needs a list and a value, or a position between them", 0) end
  if at < 1 or at > count + 1 then error("insert: the position is out of bounds", 0) end
  library.table.move(list, at, count, at + 1)
  list[at] = value
end

function library.table.remove(list, at)
  check_table(list, "remove")
  local count = #list
  at = at or count
  if at ~= count and (at < 1 or at > count + 1) then error("remove: the position is out of bounds", 0) end
  local value = list[at]
  library.table.move(list, at + 1, count, at)
  list[math.max(at, count)] = nil
  return value
end

-- Mathematics that is the same on every machine.

local exact = library.math
exact.sin, exact.cos, exact.atan, exact.exp = core.sin, core.cos, core.atan, core.exp
function exact.tan(x) return core.sin(x) / core.cos(x) end
function exact.asin(x) return core.atan(x, math.sqrt((1 - x) * (1 + x))) end
function exact.acos(x) return core.atan(math.sqrt((1 - x) * (1 + x)), x) end

function exact.log(x, base)
  if not base then return core.log(x) end
  local power = core.log(x) / core.log(base)
  local whole = math.floor(power + 0.5)
  return math.abs(power - whole) < 1e-14 * math.abs(power) and whole + 0.0 or power
end

function exact.random(low, high)
  local bits = core.random()
  if low == nil then return (bits >> 11) / (1 << 53) end
  if high == nil then low, high = 1, low end
  low, high = math.tointeger(low), math.tointeger(high)
  if not low or not high or low > high or high - low + 1 <= 0 then
    error("random needs whole numbers, the lower one first", 0)
  end
  return low + (bits >> 1) % (high - low + 1)
end

-- Files.

local modules, LOADING = {}, {}

--- Runs one of the game's files, once, and gives what it returns.
---@param file string
---@return any
local function run_file(file)
  if modules[file] == LOADING then error(file .. " requires itself, or has failed before", 0) end
  if modules[file] == nil then
    -- When `ready` runs depends on warmth, so it must not be what runs a file.
    if context.readying then error("require " .. file .. " at the top of the file, not in ready", 0) end
    local chunk = core.load(file, library)
    if not chunk then error("there is no " .. file .. " in the game's folder", 0) end
    modules[file] = LOADING
    local result = context.run(nil, chunk)
    modules[file] = result == nil or result
  end
  return modules[file]
end

function library.require(name)
  if type(name) ~= "string" then error("require needs a name, such as \"enemies.boss\"", 0) end
  return run_file(string.gsub(name, "%.", "/") .. ".lua")
end

return { globals = library, modules = modules, run_file = run_file }
