-- Read-only views of tables, for what `ready` has set up.

local LIFE = require("context").LIFE

local frozen = {
  ---@type table<table, table> The table behind each view.
  behind = setmetatable({}, { __mode = "k" }),
}
local views = setmetatable({}, { __mode = "k" })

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

return frozen
