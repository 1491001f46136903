-- Whose code is running, so that what it starts can end with them.

---@class Claim A timer, a tween or a subscription.
---@field run function? Nil once it is over.
---@field owner Life?
---@field on_cancel function?

local context = {
  ---@type Life? Nil for the room.
  owner = nil,
  ---@type Instance? The one whose `ready` is running.
  readying = nil,
  is_in_coroutine = false,
  ---@type table[] The lists of changes that are being settled, innermost last. Closing one removes it.
  settling = {},
  --- The key under which a thing keeps its life. No script can name it, so compare it only with
  --- `rawequal`: `==` would hand it to a script's `__eq`.
  LIFE = {},
}

local entered, call_for = require("core").entered, require("core").call_for

--- Notes one of the game's functions as it is called. A tail call leaves no other trace of it.
---@generic F: function
---@param run F
---@return F
function context.enter(run)
  entered[1] = run
  return run
end

local function leave(outer, ...)
  context.owner = outer
  return ...
end

--- Runs a handler or a hook. It cannot yield, which would leave the runtime's work half done.
---@param owner Life?
---@param run function
function context.run(owner, run, ...)
  local outer = context.owner
  context.owner, entered[1] = owner, run
  if context.is_in_coroutine then return leave(outer, call_for((coroutine.running()), run, ...)) end
  return leave(outer, run(...))
end

--- Runs a method that a script has called. It can yield.
---@param owner Life?
---@param run function
function context.call(owner, run, ...)
  local outer = context.owner
  context.owner, entered[1] = owner, run
  return leave(outer, run(...))
end

---@param claim Claim
function context.cancel(claim)
  if not claim.run then return end
  claim.run = nil
  if claim.owner then claim.owner.claims[claim] = nil end
  if claim.on_cancel then claim.on_cancel(claim) end
end

--- For the running owner. One whose life is over gets a claim that is over too.
---@param run function
---@return Claim
function context.claim(run)
  if type(run) ~= "function" then error("expected a function, not " .. type(run), 0) end
  local owner = context.owner
  if owner and owner.is_over then return {} end
  local claim = { run = run, owner = owner }
  if owner then
    owner.claims = owner.claims or {}
    owner.claims[claim] = true
  end
  return claim
end

---@param claim Claim
---@return Handle
function context.handle(claim)
  return { cancel = function() context.cancel(claim) end }
end

return context
