-- Writes Lua values as JSON, for messages, values, results and reports.

local core, context, globals = require("core"), require("context"), require("library").globals

local usual_max_depth = 16

local function write_number(number)
  if number ~= number or math.abs(number) == math.huge then error("a number that is sent must be finite", 0) end
  return math.tointeger(number) and string.format("%d", number) or string.format("%.14g", number)
end

---@param value any
---@param max_depth integer?
---@param depth integer?
---@return string
local function encode(value, max_depth, depth)
  local kind = type(value)
  if kind == "nil" then return "null" end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" then return write_number(value) end
  if kind == "string" then return core.quote(value) end
  if kind ~= "table" or rawget(value, context.LIFE) then
    error("a function or a thing cannot be sent; send its name, seat or id", 0)
  end
  max_depth, depth = max_depth or usual_max_depth, (depth or 0) + 1
  if depth > max_depth then error("a table that is sent may be nested " .. max_depth .. " deep", 0) end

  local keys, items, is_list = {}, {}, true
  for key, item in globals.pairs(value) do
    keys[#keys + 1], items[#items + 1] = key, encode(item, max_depth, depth)
    is_list = is_list and key == #keys
  end
  if is_list then return "[" .. table.concat(items, ",") .. "]" end
  for at, key in ipairs(keys) do items[at] = core.quote(globals.tostring(key)) .. ":" .. items[at] end
  return "{" .. table.concat(items, ",") .. "}"
end

return { encode = encode }
