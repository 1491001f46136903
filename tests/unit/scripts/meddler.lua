-- The random games' one script: does something at random to the world, from any handler.

local meddler = {}

local plan = require("plan")
local actions_per_tick = 40
local spent, budget_time = 0, -1
local heard = {}

local function any(list) return list[math.random(math.max(#list, 1))] end

local function anywhere() return math.random(-40, 940), math.random(-40, 740) end

local function anything(at_hand)
  if #at_hand > 0 and math.random(2) == 1 then return any(at_hand) end
  local x, y = anywhere()
  return world.nearest(x, y, 2000, any({ "player", "enemy", "pickup", "bullet" })) or any(world.players())
end

local function shot()
  local x, y = anywhere()
  return { bullet = any(plan.bullets), x = x, y = y, angle = math.random(360), pellets = math.random(3), spread = 90 }
end

local actions = {
  function(thing) thing:move_to(anywhere()) end,
  function(thing) thing:move_to(thing.x + math.random(-3, 3), thing.y) end,
  function(thing) thing:fire(shot()) end,
  function(thing) thing:destroy() end,
  function(thing) thing:set_course(math.random(360), any({ 0, 90, 2000 })) end,
  function(thing) thing:set_course(math.random(360)) end,
  function(thing) thing:stop() end,
  function(thing) thing:roam() end,
  function(thing, other) thing:hurt(math.random(200), other) end,
  function(thing) thing.health = math.random(300) end,
  function(thing) thing:give_weapon(any(plan.bullets)) end,
  function(thing) thing:take_weapon(any(plan.bullets)) end,
  function(thing) thing:add_effect("daze") end,
  function(thing) thing:add_modifiers({ speed = 1.01, rate = 1.01, caps = math.random(-3, 3) }) end,
  function(thing) thing:revive() end,
  function(thing) thing.team = any(game.teams) end,
  function(thing) thing:send("whisper", thing.id) end,
  function(thing, other) thing.friend = other end,
  function(thing) pool.take(any(plan.kinds), thing, math.random(-30, 30), 0) end,
  function() pool.take(any(plan.kinds), nil, anywhere()) end,
  function() pool.prewarm(any(plan.kinds), math.random(20)) end,
  function() pool.set_max(any(plan.kinds), math.random(40)) end,
  function() world.fire(shot()) end,
  function(thing)
    local what = any({ "bullet", "enemy", "pickup" })
    for _, near in ipairs(world.near(thing.x, thing.y, 40, what)) do pool.release(near) end
  end,
  function(thing) timers.after(math.random() / 2, function() meddler.act("timer", thing) end) end,
  function(thing) timers.tween(0, 1, 0.1, function() meddler.act("tween", thing) end) end,
  function(thing, other) events.emit("custom", thing, other) end,
  function(thing) game.publish("last", thing.id) end,
  function() if plan.interrupts and math.random(60) == 1 then game.pause(0.1) end end,
  function() if plan.interrupts and math.random(200) == 1 then game.change_level(any({ "start", "cave" })) end end,
}

local function try(action, thing, other)
  local has_run, why = pcall(action, thing, other)
  -- Many things cannot do what is asked of them, but no error may come from inside the runtime.
  if not has_run and why:find("attempt to") and not why:find("^meddler.lua:") then error(why, 0) end
end

--- Returns false at times, which cancels a hit or a pickup. The arguments are the handler's things.
function meddler.act(handler, ...)
  if not heard[handler] then game.publish(handler, true) end
  heard[handler] = true
  if game.time() ~= budget_time then spent, budget_time = 0, game.time() end
  local at_hand = {}
  for at = 1, select("#", ...) do at_hand[#at_hand + 1] = select(at, ...) end
  while spent < actions_per_tick and math.random(100) <= plan.odds[handler] do
    spent = spent + 1
    local thing = anything(at_hand)
    if thing then try(any(actions), thing, anything(at_hand)) end
  end
  return math.random(8) ~= 1
end

--- Subscribes to every event of the room.
function meddler.follow_events()
  for _, name in ipairs({ "start", "level", "wave", "waves_done", "tick", "closing" }) do
    events.on(name, function() meddler.act(name) end)
  end
  for _, name in ipairs({ "join", "leave", "reconnect", "message" }) do
    events.on(name, function(player) meddler.act(name, player) end)
  end
  for _, name in ipairs({ "death", "pickup", "custom" }) do
    events.on(name, function(...) return meddler.act(name, ...) end)
  end
  events.on("hit", function(hit) return meddler.act("hit", hit.target, hit.bullet, hit.shooter) end)
  events.on("closing", function() game.finish({ time = game.time(), luck = math.random(1 << 30) }) end)
end

--- The script of a kind.
meddler.kind = {
  ready = function() events.on("death", function(...) meddler.act("subscription", ...) end) end,
  on_spawn = function(self) meddler.act("on_spawn", self) end,
  update = function(self) if math.random(20) == 1 then meddler.act("update", self) end end,
  on_hit = function(self, hit) return meddler.act("on_hit", self, hit.target, hit.bullet) end,
  on_despawn = function(self) meddler.act("on_despawn", self) end,
}

return meddler
