-- Coroutines, under the room's limits. Each remembers whose code it is running.

local core, context = require("core"), require("context")
local settling = context.settling

---@class Routine
---@field body function
---@field home Life? Whose code made it.
---@field owner Life? Whose code it was running as it last yielded.
---@field is_cancelled boolean?

---@type table<thread, Routine>
local routines = setmetatable({}, { __mode = "k" })

local library = {
  isyieldable = coroutine.isyieldable, running = coroutine.running, status = coroutine.status, yield = coroutine.yield,
}

function library.create(body)
  if type(body) ~= "function" then error("a coroutine needs a function, not " .. type(body), 0) end
  if context.readying then error("a coroutine would outlast a life; make it in on_spawn, not in ready", 0) end
  local thread = coroutine.create(body)
  routines[thread] = { body = body, home = context.owner, owner = context.owner }
  return thread
end

local function leave(routine, outer, was_inside, depth, is_ok, ...)
  routine.owner, context.owner, context.is_in_coroutine = context.owner, outer, was_inside
  if not is_ok then core.check_caught((...) == "not enough memory") end
  -- A coroutine that fails keeps its stack, so Lua has closed nothing.
  while #settling > depth do local _ <close> = settling[#settling] end
  return is_ok, ...
end

local function enter(operation, thread, ...)
  if type(thread) ~= "thread" then error("expected a coroutine, not " .. type(thread), 0) end
  local routine, status = routines[thread], coroutine.status(thread)
  if status == "running" or status == "normal" then return operation(thread) end
  local outer, was_inside = context.owner, context.is_in_coroutine
  context.owner, context.is_in_coroutine = routine.owner, true
  context.enter(routine.body)
  return leave(routine, outer, was_inside, #settling, core.call_for(thread, operation, thread, ...))
end

function library.resume(thread, ...) return enter(coroutine.resume, thread, ...) end

-- Lua 5.4.4 counts the C calls of a closing coroutine from zero, so nested closes could overflow the real stack.
local max_nested_closes, nested_closes = 4, 0
local end_of_close = setmetatable({}, { __close = function() nested_closes = nested_closes - 1 end })

function library.close(thread)
  if nested_closes >= max_nested_closes then
    error("coroutines close each other more than " .. max_nested_closes .. " deep", 0)
  end
  nested_closes = nested_closes + 1
  local _ <close> = end_of_close
  return enter(coroutine.close, thread)
end

local function pass_on(thread, is_ok, ...)
  if is_ok then return ... end
  local traceback = core.traceback_of(thread, (...))
  if coroutine.status(thread) == "dead" then library.close(thread) end
  core.raise(..., traceback)
end

--- Resumes it, and raises its error, if any, with its own traceback.
---@param thread thread
local function continue(thread, ...) return pass_on(thread, library.resume(thread, ...)) end

function library.wrap(body)
  local thread = library.create(body)
  return function(...) return continue(thread, ...) end
end

return { library = library, routines = routines, continue = continue }
