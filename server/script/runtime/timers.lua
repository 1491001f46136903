-- Timers and tweens, which count the ticks that are played.

local core, context = require("core"), require("context")

local timers = { now = 0, tick_rate = 1 }

---@class Timer: Claim
---@field tick integer?
---@field place integer? In that tick's list.

---@type table<integer, { live: integer, [integer]: Timer|false }> By the tick in which they are due.
local due = {}

local easings = {
  linear = function(part) return part end,
  ["in"] = function(part) return part * part end,
  out = function(part) return part * (2 - part) end,
  in_out = function(part) return part * part * (3 - 2 * part) end,
}

local function ticks_in(seconds)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 or seconds > 1e9 then
    error("seconds must be a number from 0 up to 1e9", 0)
  end
  return math.max(seconds * timers.tick_rate, 1)
end

-- Or short lives with long timers would fill the room's memory.
local function unschedule(timer)
  local list = due[timer.tick]
  if not list then return end
  list[timer.place], list.live = false, list.live - 1
  if list.live == 0 then due[timer.tick] = nil end
end

local function schedule(timer, tick)
  if not timer.run then return end
  tick = math.floor(tick + 0.5)
  local list = due[tick] or { live = 0 }
  timer.tick, timer.place, timer.on_cancel = tick, #list + 1, unschedule
  due[tick], list[timer.place], list.live = list, timer, list.live + 1
end

--- `step` gets how often it has run, and returns whether that was the last time.
local function start(ticks, callback, step)
  core.touch()
  if type(callback) ~= "function" then error("expected a function, not " .. type(callback), 0) end
  local began, count, claim = timers.now, 0, nil
  claim = context.claim(function()
    count = count + 1
    context.enter(callback)
    if step(count) then
      context.cancel(claim)
    else
      -- From the start, so that rounding to ticks does not add up.
      schedule(claim, began + (count + 1) * ticks)
    end
  end)
  schedule(claim, began + ticks)
  return context.handle(claim)
end

function timers.after(seconds, callback)
  return start(ticks_in(seconds), callback, function()
    callback()
    return true
  end)
end

function timers.every(seconds, callback)
  return start(ticks_in(seconds), callback, function() return callback() == false end)
end

function timers.tween(from, to, seconds, callback, easing)
  local ticks, ease = math.floor(ticks_in(seconds) + 0.5), easings[easing or "linear"]
  if type(from) ~= "number" or type(to) ~= "number" then error("a tween goes from one number to another", 0) end
  if not ease then error('the easing must be "linear", "in", "out" or "in_out"', 0) end
  return start(1, callback, function(count)
    local is_done = count == ticks
    callback(is_done and to or from + (to - from) * ease(count / ticks), is_done)
    return is_done
  end)
end

function timers.run_due()
  local claims = due[timers.now]
  if not claims then return end
  due[timers.now] = nil
  for _, claim in ipairs(claims) do
    if claim and claim.run then context.run(claim.owner, claim.run) end
  end
end

return timers
