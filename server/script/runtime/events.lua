-- Subscriptions, and telling them of events in the order in which they were made.

local core, context, typos = require("core"), require("context"), require("typos")

local events = {}

---@type table<string, { claims: Claim[], cancelled: integer, on_cancel: function, is_wanted: boolean? }>
local channels = {}

local function channel_of(name)
  local channel = channels[name]
  if channel then return channel end
  channel = { claims = {}, cancelled = 0 }
  -- Into a new list, since an event may be going through the old one.
  function channel.on_cancel()
    channel.cancelled = channel.cancelled + 1
    if 2 * channel.cancelled < #channel.claims then return end
    local kept = {}
    for _, claim in ipairs(channel.claims) do
      if claim.run then kept[#kept + 1] = claim end
    end
    channel.claims, channel.cancelled = kept, 0
  end
  channels[name] = channel
  return channel
end

---@param name string
---@param handler function
---@return Claim
function events.subscribe(name, handler)
  local claim, channel = context.claim(handler), channel_of(name)
  if not channel.is_wanted then
    channel.is_wanted = true
    core.want(name)
  end
  claim.on_cancel = channel.on_cancel
  if claim.run then table.insert(channel.claims, claim) end
  return claim
end

---@param name string
---@param handler function
---@return Handle
function events.on(name, handler)
  if type(name) ~= "string" or type(handler) ~= "function" then
    error("events.on needs the event's name and a function", 0)
  end
  if not channels[name] then typos.check_event(name) end
  local instance = context.readying
  if not instance then return context.handle(events.subscribe(name, handler)) end
  -- Subscribed anew as each life starts, so that the handlers' order does not depend on warmth.
  local standing = { name = name, handler = handler, claim = {} }
  table.insert(instance.subscriptions, standing)
  return {
    cancel = function()
      if context.readying == instance then standing.is_cancelled = true end
      context.cancel(standing.claim)
    end,
  }
end

--- False if a handler returned false.
---@param name string
---@return boolean
function events.emit(name, ...)
  local channel, is_allowed = channels[name], true
  if not channel then return true end
  local claims = channel.claims
  for at = 1, #claims do
    local claim = claims[at]
    if claim.run and context.run(claim.owner, claim.run, ...) == false then is_allowed = false end
  end
  return is_allowed
end

return events
