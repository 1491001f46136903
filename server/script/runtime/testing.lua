-- The `test` global, for `volley-server test`. A test is a coroutine that goes on after each of the match's steps.
-- What it asks of its players reaches the match as ordinary input.

local core, api, components = require("core"), require("api"), require("components")
local coroutines, hooks, json = require("coroutines"), require("hooks"), require("json")
local library, members, things = require("library"), require("members"), require("things")
local describe = require("printing").describe

local default_seconds = 600

local test = {}
api.reports = {}
---@type { thread: thread, seconds: number }?
local running
local steps, is_over, is_closed = 0, false, false

---@type { seat: integer?, name: string, value: string }[]
local messages = {}
local taken_in_step = 0
---@type table<table, { seat: integer, first: integer, last: integer? }> The messages of each player's stay.
local stays = {}

local function take_messages()
  while true do
    local name, value, seat = core.sent_message(taken_in_step)
    if value == nil then return end
    taken_in_step = taken_in_step + 1
    if name then table.insert(messages, { seat = seat, name = name, value = value }) end
  end
end

local function next_step(what)
  if not running or coroutine.running() ~= running.thread or not coroutine.isyieldable() then
    error("test." .. what .. " lets time pass, so only the test's own function can call it", 0)
  end
  coroutine.yield()
end

local function refuse_once_over(what)
  if is_over then error("test." .. what .. " comes after the match has ended, with " .. describe(test.result()), 0) end
end

local function stay_of(player)
  return stays[player] or error("expected a player from test.join, not " .. describe(player), 0)
end

local function steps_in(seconds)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then error("seconds must be 0 or more", 0) end
  return math.max(math.floor(seconds * api.game.tick_rate + 0.5), 1)
end

function test.wait(seconds)
  refuse_once_over("wait")
  local last = steps + steps_in(seconds or 0)
  while steps < last and not is_over do next_step("wait") end
end

function test.wait_until(condition, seconds)
  if type(condition) ~= "function" then error("wait_until needs a function, not " .. type(condition), 0) end
  local last = seconds and steps + steps_in(seconds) or math.huge
  while true do
    local outcome = condition()
    if outcome then return outcome end
    if is_over then error("the match has ended before the condition held, with " .. describe(test.result()), 0) end
    if steps >= last then error("the condition has not held within " .. seconds .. " seconds", 0) end
    next_step("wait_until")
  end
end

function test.join(name, profile)
  refuse_once_over("join")
  if profile ~= nil and type(profile) ~= "table" then error("a profile is a table, not " .. type(profile), 0) end
  take_messages()
  local first = #messages + 1
  core.add_player(name or "", false, profile and json.encode(profile))
  next_step("join")
  for _, life in ipairs(api.players) do
    if not life.is_bot and not life.is_driven then
      life.is_driven, stays[life.thing] = true, { seat = life.thing.seat, first = first }
      core.set_input(life.key, 0, 0, life.thing.angle, 1, 0)
      return life.thing
    end
  end
  error("the room has no seat for another player; see room.max_players", 0)
end

function test.leave(player)
  refuse_once_over("leave")
  local stay = stay_of(player)
  take_messages()
  stay.last = #messages
  core.remove_player(things.key_of(player))
  next_step("leave")
end

function test.send(player, name, value)
  refuse_once_over("send")
  stay_of(player)
  core.send_as(things.key_of(player), name, json.encode(value))
  next_step("send")
end

function test.reconnect(player)
  refuse_once_over("reconnect")
  stay_of(player)
  core.reconnect(things.key_of(player))
  next_step("reconnect")
end

function test.close()
  if is_closed then return end
  core.close_room()
  next_step("close")
end

function test.messages(player, name)
  take_messages()
  local stay, found = stay_of(player), {}
  for at = stay.first, stay.last or #messages do
    local message = messages[at]
    if (message.seat or stay.seat) == stay.seat and (name or message.name) == message.name then
      local value = core.decode(message.value)
      table.insert(found, name == nil and { name = message.name, value = value } or value or false)
    end
  end
  return found
end

function test.reports()
  local reports = {}
  for at, text in ipairs(api.reports) do reports[at] = core.decode(text) or false end
  return reports
end

function test.kick_reason(player) return things.life_of(player).kick_reason end
function test.value(name) return core.decode(core.published(name) or "null") end
function test.result() return core.decode(core.result() or "null") end
function test.is_over() return is_over or core.result() ~= nil end

local function is_same(a, b, depth)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" or things.is_thing(a) or things.is_thing(b) then return false end
  if depth > 32 then error("test.equal compares tables up to 32 deep", 0) end
  for _, pair in ipairs({ { a, b }, { b, a } }) do
    for key, value in library.globals.pairs(pair[1]) do
      if pair[2][key] == nil or (pair[1] == a and not is_same(value, b[key], depth + 1)) then return false end
    end
  end
  return true
end

function test.equal(actual, expected)
  if not is_same(actual, expected, 1) then
    error("expected " .. describe(expected) .. ", got " .. describe(actual), 0)
  end
end

function test.near(actual, expected, margin)
  if type(expected) ~= "number" or type(margin) ~= "number" then error("near needs the number and a margin", 0) end
  if type(actual) == "number" and math.abs(actual - expected) <= margin then return end
  error("expected " .. expected .. " within " .. margin .. ", got " .. describe(actual), 0)
end

--- Lists the file's tests, and makes ready the one at that index, if any.
function hooks.load_tests(file, chosen)
  local count, is_loading = 0, true
  local function declare(_, name, options, body)
    if body == nil then options, body = {}, options end
    if not is_loading then error("declare a test at the top of a file in tests/, not inside another", 0) end
    if type(name) ~= "string" or type(body) ~= "function" then
      error('write test("what it shows", function() ... end)', 0)
    end
    members.check_keys(options, " settings, seed, seconds,", "a test")
    if type(options.settings or {}) ~= "table" then error("a test's settings must be a table", 0) end
    steps_in(options.seconds or default_seconds)
    core.declare_test(name, options.settings and json.encode(options.settings), options.seed or 1)
    if count == chosen then
      running = { thread = coroutines.library.create(body), seconds = options.seconds or default_seconds }
    end
    count = count + 1
  end
  library.globals.test = setmetatable(test, { __call = declare, __metatable = false })
  library.run_file(file)
  components.finish_loading()
  is_loading = false
  if chosen and not running then error("this file has no test " .. chosen + 1, 0) end
end

--- Returns 1 once the test has passed.
function hooks.continue_test(has_ended, has_closed)
  local thread, seconds = assert(running).thread, assert(running).seconds
  things.settle()
  steps, is_over, is_closed, taken_in_step = steps + 1, has_ended, has_closed, 0
  if coroutine.status(thread) == "suspended" then coroutines.continue(thread) end
  take_messages()
  if coroutine.status(thread) == "dead" then return 1 end
  local why = is_closed and "the room has closed while the test waits" or steps > steps_in(seconds) and
    "the test has not ended after " .. seconds .. " seconds of the match; "
      .. "mend its loop, or give it more `seconds`"
  if why then core.raise(why, core.traceback_of(thread, why)) end
end

return test
