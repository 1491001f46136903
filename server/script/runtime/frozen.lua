-- Read-only views of tables, for what `ready` has set up.

local LIFE = require("context").LIFE

local frozen = {
  ---@type table<table, table> The table behind each view.
  behind = setmetatable({}, { __mode = "k" }),
}
local views = setmetatable({}, { __mode = "k" })

---@type table<string, any>
local View = { __metatable = false }

---@param value any
---@return any
function frozen.view(value)
  if type(value) ~= "table" or frozen.behind[value] or rawget(value, LIFE) then return value end
  local view = views[value]
  if not view then
    view = setmetatable({}, View)
    views[value], frozen.behind[view] = view, value
  end
  return view
end

function View:__index(key) return frozen.view(frozen.behind[self][key]) end
function View:__len() return #frozen.behind[self] end
function View.__newindex()
  error("this table was set up in ready, so it is read-only; make it in on_spawn", 0)
end

function View.__eq(a, b) return (frozen.behind[a] or a) == (frozen.behind[b] or b) end

local function metamethod(value, name)
  local meta = frozen.behind[value] and debug.getmetatable(frozen.behind[value])
  return meta and rawget(meta, name)
end

function View:__tostring()
  local describe = metamethod(self, "__tostring")
  return describe and describe(self) or "table"
end

for _, name in ipairs({ "add", "sub", "mul", "div", "idiv", "mod", "pow", "unm", "concat", "lt", "le", "call" }) do
  View["__" .. name] = function(...)
    local a, b = ...
    local run = metamethod(a, "__" .. name) or metamethod(b, "__" .. name)
    if not run then error("this table has no __" .. name, 0) end
    return run(...)
  end
end

return frozen
