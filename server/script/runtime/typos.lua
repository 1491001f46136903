-- Warns of names that are nearly Volley's own. Any name is allowed, so none of this is an error.

local core, keys_of = require("core"), require("order").keys_of

local typos = {}

local event_names = { "start", "level", "join", "leave", "reconnect", "message", "hit", "death", "input:press",
  "input:release", "weapon:shot", "sensor:enter", "sensor:exit", "pickup", "wave", "waves_done", "tick", "closing" }
typos.hook_names = { "ready", "on_spawn", "update", "on_hit", "on_enter", "on_exit", "on_despawn" }
local max_names_checked = 512

local function is_plain(name) return type(name) == "string" and #name <= 32 and string.find(name, "^%a[%w_:.%- ]*$") end

---@param name string
function typos.check_event(name)
  if not is_plain(name) then return end
  local nearest = core.nearest_name(string.gsub(name, "^on_?", ""), event_names)
  if not nearest or nearest == name then return end
  -- A name that is quoted anywhere but in `on` may reach `emit`.
  for _, quoted in ipairs({ '"' .. name .. '"', "'" .. name .. "'" }) do
    if core.count_in_files(quoted) > core.count_in_files("on(" .. quoted) then return end
  end
  core.warn('nothing raises the event "' .. name .. '"; did you mean "' .. nearest .. '"?')
end

--- A function that is named nowhere else can only have been meant as a hook.
---@param kinds Kind[]
function typos.check_hooks(kinds)
  local functions, definitions, seen = {}, {}, {}
  for _, kind in ipairs(kinds) do
    for name, value in next, kind.class or {} do
      if type(value) == "function" and is_plain(name) and not seen[value] then
        seen[value], definitions[name] = true, (definitions[name] or 0) + 1
        table.insert(functions, { name, value })
      end
    end
  end
  for _, found in ipairs(functions) do
    local name = found[1]
    local nearest = core.nearest_name(name, typos.hook_names) or core.nearest_name("on_" .. name, typos.hook_names)
    local is_suspect = nearest ~= name and (nearest or string.find(name, "^on_"))
    if is_suspect and core.count_in_files(name) <= definitions[name] then
      core.warn("nothing calls `" .. name .. "`; " .. (nearest and "did you mean the hook `" .. nearest .. "`?" or
        "the hooks are " .. table.concat(typos.hook_names, ", ")), found[2])
    end
  end
end

-- Stricter than for events, since a script's own fields are often real words near ours: `wealth`, `teams`, `owned`.
local function is_slip(wrong, right)
  wrong, right = string.gsub(string.lower(wrong), "_", ""), string.gsub(right, "_", "")
  if #right < 4 or wrong == right then return #right >= 4 end
  local at = 1
  while string.byte(wrong, at) == string.byte(right, at) do at = at + 1 end
  local function agree_after(in_wrong, in_right)
    return string.sub(wrong, at + in_wrong) == string.sub(right, at + in_right)
  end
  if string.sub(wrong, at, at + 1) == string.reverse(string.sub(right, at, at + 1)) then return agree_after(2, 2) end
  if #right < 5 or at == 1 or at > #right then return false end
  if at == #right then return #wrong < at and string.sub(right, at) ~= "s" end
  return agree_after(0, 1) or agree_after(1, 0) or agree_after(1, 1)
end

--- Returns the names that have been checked, and what checks one that is not among them.
---@param owner string What has the fields, such as "a player".
---@param ... table<string, any> Its own names.
---@return table<string, true>, fun(name: any)
function typos.field_checker(owner, ...)
  local checked, count, groups = {}, 0, { ... }
  return checked, function(name)
    if count >= max_names_checked or type(name) ~= "string" then return end
    checked[name], count = true, count + 1
    for _, names in ipairs(is_plain(name) and groups or {}) do
      for _, right in ipairs(names[name] == nil and keys_of(names) or {}) do
        if is_slip(name, right) then
          return core.warn("`" .. name .. "` is no field of " .. owner .. "; did you mean `" .. right .. "`?")
        end
      end
    end
  end
end

return typos
