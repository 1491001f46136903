-- Timers, tweens and sequences, which count the ticks that are played.

local core, context, coroutines = require("core"), require("context"), require("coroutines")

local timers = { tick_rate = 1 }

---@class Timer: Claim
---@field number integer? By which the server's queue knows it.
---@field repeats boolean?

---@type table<integer, Timer|false> By number.
local waiting = {}
local entered, next_timer = core.entered, core.next_timer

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

local function unschedule(timer)
  waiting[timer.number] = false
  core.cancel_timer(timer.number)
end

local function start(ticks, callback, repeats)
  core.touch()
  local timer = context.claim(callback) --[[@as Timer]]
  if timer.run then
    local number = core.start_timer(ticks)
    waiting[number], timer.number, timer.repeats, timer.on_cancel = timer, number, repeats, unschedule
  end
  return context.handle(timer)
end

function timers.after(seconds, callback) return start(ticks_in(seconds), callback, false) end
function timers.every(seconds, callback) return start(ticks_in(seconds), callback, true) end

function timers.tween(from, to, seconds, callback, easing)
  local ticks, ease, count = math.floor(ticks_in(seconds) + 0.5), easings[easing or "linear"], 0
  if type(from) ~= "number" or type(to) ~= "number" then error("a tween goes from one number to another", 0) end
  if not ease then error('the easing must be "linear", "in", "out" or "in_out"', 0) end
  if type(callback) ~= "function" then error("expected a function, not " .. type(callback), 0) end
  return start(1, function()
    count = count + 1
    local is_done = count == ticks
    context.enter(callback)(is_done and to or from + (to - from) * ease(count / ticks), is_done)
    return not is_done
  end, true)
end

function timers.wait(seconds)
  local thread, is_due = coroutine.running(), false
  if not coroutine.isyieldable() then
    error("only a coroutine can wait, and no handler or hook; start one with timers.sequence(function() ... end)", 0)
  end
  local routine = coroutines.routines[thread]
  context.call(routine.home, timers.after, seconds, function()
    is_due = not routine.is_cancelled
    if not is_due or coroutine.status(thread) ~= "suspended" then return end
    if select("#", coroutines.continue(thread)) > 0 and coroutine.status(thread) == "suspended" then
      local why = "nothing receives a value that is yielded after timers.wait; wait in the caller instead"
      core.raise(why, core.traceback_of(thread, why))
    end
  end)
  -- A script may resume it meanwhile.
  repeat coroutine.yield() until is_due
end

function timers.wait_until(condition)
  if type(condition) ~= "function" then error("wait_until needs a function, not " .. type(condition), 0) end
  while not condition() do timers.wait(0) end
end

function timers.sequence(body, ...)
  core.touch()
  local thread = coroutines.library.create(body)
  local routine = coroutines.routines[thread]
  coroutines.continue(thread, ...)
  return { cancel = function() routine.is_cancelled = true end }
end

function timers.run_due()
  local number = next_timer(false)
  while number do
    local timer = waiting[number] --[[@as Timer]]
    local run = timer.run --[[@as function]]
    context.owner, entered[1] = timer.owner, run
    local goes_on = run() ~= false and timer.repeats
    if not goes_on then context.cancel(timer) end
    number = next_timer(goes_on)
  end
  context.owner = nil
end

return timers
