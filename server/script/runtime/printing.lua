-- Values as text, with no addresses in it.

local core = require("core")
local behind, keys_of = require("frozen").behind, require("order").keys_of

local printing = {}
local max_depth, max_items = 4, 100
local has_address = { table = true, ["function"] = true, thread = true }

local function describes_itself(value)
  local meta = debug.getmetatable(behind[value] or value)
  return meta and rawget(meta, "__tostring")
end

function printing.tostring(value)
  if not has_address[type(value)] then return value ~= value and "nan" or tostring(value) end
  return describes_itself(value) and tostring(value) or type(value)
end

function printing.format(pattern, ...)
  if type(pattern) ~= "string" then error("format needs a string first, not " .. type(pattern), 0) end
  if string.find(string.gsub(pattern, "%%%%", ""), "%%[-+ #%d.]*p") then error("%p would show an address", 0) end
  local values = table.pack(...)
  for at = 1, values.n do
    if has_address[type(values[at])] then values[at] = printing.tostring(values[at]) end
  end
  return string.format(pattern, table.unpack(values, 1, values.n))
end

-- `visit` has the tables on the way to this value, and counts the items that may still be shown.
local function describe(value, depth, visit)
  if type(value) == "string" then return core.quote(string.sub(value, 1, 1000)) end
  if type(value) ~= "table" or describes_itself(value) then return printing.tostring(value) end
  local source = behind[value] or value
  if next(source) == nil then return "{}" end
  local is_ordered, keys = pcall(keys_of, source)
  if depth > max_depth or visit[source] or not is_ordered then return "{...}" end
  visit[source] = true
  local items, listed = {}, 0
  for _, key in ipairs(keys) do
    visit.left = visit.left - 1
    if visit.left < 0 then
      items[#items + 1] = "..."
      break
    end
    local label = ""
    if math.type(key) == "integer" and key == listed + 1 then
      listed = key
    elseif type(key) == "string" and #key < 100 and string.find(key, "^[%a_][%w_]*$") then
      label = key .. " = "
    else
      label = "[" .. describe(key, depth + 1, visit) .. "] = "
    end
    items[#items + 1] = label .. describe(rawget(source, key), depth + 1, visit)
  end
  visit[source] = nil
  return "{ " .. table.concat(items, ", ") .. " }"
end

--- As it would be written in Lua, as far as it is short.
---@param value any
---@return string
function printing.describe(value)
  return describe(value, 1, { left = max_items })
end

function printing.print(...)
  local words = table.pack(...)
  for at = 1, words.n do
    if type(words[at]) ~= "string" then words[at] = printing.describe(words[at]) end
  end
  core.print(table.concat(words, " "))
end

return printing
