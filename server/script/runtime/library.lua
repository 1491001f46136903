-- Lua's standard library as games get it: the same in every run, bounded, and with no way out.

local core, context, order = require("core"), require("context"), require("order")
local metatables, printing = require("metatables"), require("printing")
local check_table = order.check_table

local function copy(from, ...)
  local to = {}
  for _, name in ipairs({ ... }) do to[name] = from[name] end
  return to
end

local library = copy(_G, "assert", "error", "ipairs", "rawequal", "rawget", "rawlen",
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

library.pairs, library.next, library.table.sort = order.pairs, order.next, order.sort
library.setmetatable, library.getmetatable, library.rawset = metatables.set, metatables.get, metatables.rawset
library.tostring, library.string.format, library.print = printing.tostring, printing.format, printing.print
library.coroutine = require("coroutines").library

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

-- Libraries for LÖVE still call it by its old name.
library.unpack = library.table.unpack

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
---@param name string? That it was required by.
---@return any
local function run_file(file, name)
  if modules[file] == LOADING then error(file .. " requires itself, or has failed before", 0) end
  if modules[file] == nil then
    -- When `ready` runs depends on warmth, so it must not be what runs a file.
    if context.readying then error("require " .. file .. " at the top of the file, not in ready", 0) end
    local chunk = core.load(file, library)
    modules[file] = LOADING
    local result = context.run(nil, chunk, name or string.gsub(string.sub(file, 1, -5), "/", "."), file)
    modules[file] = result == nil or result
  end
  return modules[file]
end

function library.require(name)
  if type(name) ~= "string" then error("require needs a name, such as \"enemies.boss\"", 0) end
  local path = string.gsub(name, "%.", "/")
  local is_folder = not core.has_file(path .. ".lua") and core.has_file(path .. "/init.lua")
  return run_file(path .. (is_folder and "/init.lua" or ".lua"), name)
end

order.number_builtins({ library, library.coroutine, library.math, library.string, library.table, library.utf8 })

return { globals = library, modules = modules, run_file = run_file }
