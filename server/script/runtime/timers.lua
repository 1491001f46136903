-- Timers and tweens, which count the ticks that are played.

local core, context = require("core"), require("context")

local timers = { now = 0, tick_rate = 1 }

---@class Timer: Claim
---@field tick number?
---@field place integer? In that tick's list.
---@field began integer?
---@field ticks number? From one run to the next.
---@field count integer? Of its runs, with the one that is due. Nil if it runs only once.

---@type table<number, { live: integer, [integer]: Timer|false|nil }> By the tick in which they are due.
local due = {}
local spare_lists, MAX_SPARE_LISTS = {}, 16
local entered = core.entered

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

local function schedule(timer)
  -- From the start, so that rounding to ticks does not add up.
  local tick = (timer.began + (timer.count or 1) * timer.ticks + 0.5) // 1
  local list = due[tick]
  if not list then
    list = table.remove(spare_lists) or {}
    due[tick], list.live = list, 0
  end
  local place = #list + 1
  timer.tick, timer.place = tick, place
  list[place], list.live = timer, list.live + 1
end

local function start(ticks, callback, count)
  core.touch()
  local timer = context.claim(callback) --[[@as Timer]]
  if timer.run then
    timer.began, timer.ticks, timer.count, timer.on_cancel = timers.now, ticks, count, unschedule
    schedule(timer)
  end
  return context.handle(timer)
end

function timers.after(seconds, callback) return start(ticks_in(seconds), callback, nil) end
function timers.every(seconds, callback) return start(ticks_in(seconds), callback, 1) end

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
  end, 1)
end

function timers.run_due()
  local list = due[timers.now]
  if not list then return end
  due[timers.now] = nil
  for place = 1, #list do
    local timer = list[place]
    local run = timer and timer.run
    list[place] = nil
    if timer and run then
      context.owner, entered[1] = timer.owner, run
      if run() ~= false and timer.count and timer.run then
        timer.count = timer.count + 1
        schedule(timer)
      else
        context.cancel(timer)
      end
    end
  end
  context.owner = nil
  if #spare_lists < MAX_SPARE_LISTS then spare_lists[#spare_lists + 1] = list end
end

return timers
