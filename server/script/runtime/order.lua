-- `pairs`, `next` and `sort` with one order. Lua's own depends on addresses, and on a seed from the clock.

local core, LIFE, behind = require("core"), require("context").LIFE, require("frozen").behind

local order = {}

---@type table<function, integer> The places of Lua's own functions, which no script has made.
local builtins = { [ipairs({})] = 0, [utf8.codes("")] = 1 }

function order.check_table(value, name)
  if type(value) ~= "table" then error(name .. " needs a table, not " .. type(value), 0) end
end
local check_table = order.check_table

local function keys_of(from) return (core.ordered_keys(from, LIFE, behind, builtins)) end

function order.pairs(from)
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

local function is_before(a, b) return core.is_before(a, LIFE, behind, builtins, b) end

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

function order.next(from, after)
  check_table(from, "next")
  local key
  if after == nil then key = first_key(from) else key = walk_on(from, after) end
  if key == nil then return nil end
  return key, from[key]
end

local function less(a, b) return a < b end

-- A merge sort, which keeps equals in order. Lua's own draws its pivots from the clock.
function order.sort(list, is_less)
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

order.keys_of = keys_of

---@param libraries table[] Whose functions may be used as keys.
function order.number_builtins(libraries)
  for at, library in ipairs(libraries) do
    for place, name in ipairs(keys_of(library)) do
      if type(library[name]) == "function" then builtins[library[name]] = at << 8 | place end
    end
  end
end

function order.forget_walk() walk = {} end

return order
