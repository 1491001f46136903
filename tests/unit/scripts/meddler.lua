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
  return world.nearest(x, y, 2000, any({ "player", "enemy", "pickup", "entity", "bullet" }))
    or any(world.players())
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
  function(thing, other) thing:take_hit(math.random(50), other) end,
  function(thing) thing:apply_impulse(math.random(360), math.random(900)) end,
  function(thing) thing:set_owner(math.random(4) > 1 and any(world.players()) or nil) end,
  function(thing) thing:set_class(any({ "player", "heavy", "ship" })) end,
  function(thing) thing:set_radius(math.random(40)) end,
  function(thing) thing:set_full_health(math.random(400)) end,
  function(thing) thing:set_ammo(any(thing:get_weapons()).name, math.random(0, 3), math.random(0, 9)) end,
  function(thing) thing:select_weapon(any(plan.bullets)) end,
  function(thing) thing.gold, thing.cracks, thing.mood = math.random(3), math.random(), any({ "calm", "angry" }) end,
  function(thing) thing.orders = string.rep("x", math.random(0, 64)) end,
  function(thing) world.from_net_id(thing:get_net_id(), thing.type):stop() end,
  function(thing, other) world.raycast(thing.x, thing.y, other.x, other.y, thing).thing:hurt(1, thing) end,
  function(thing, other) world.find_path(thing.x, thing.y, other.x, other.y, math.random(30)) end,
  function(thing) thing.team = any(game.teams) end,
  function(thing) thing.team = any({ "enemies", "none" }) end,
  function(thing) thing:send("whisper", thing.id) end,
  function(thing, other) thing.friend = other end,
  function(thing) pool.take(any(plan.kinds), thing, math.random(-30, 30), 0) end,
  function() pool.take(any(plan.kinds), nil, anywhere()) end,
  function() pool.prewarm(any(plan.kinds), math.random(20)) end,
  function() pool.set_max(any(plan.kinds), math.random(40)) end,
  function() world.fire(shot()) end,
  function(thing)
    local what = any({ "bullet", "enemy", "pickup", "entity" })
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
    events.on(name, function(first, second) return meddler.act(name, first, second) end)
  end
  for _, name in ipairs({ "press", "release" }) do
    events.on("input:" .. name, function(player) meddler.act(name, player) end)
  end
  for _, name in ipairs({ "enter", "exit" }) do
    events.on("sensor:" .. name, function(...) meddler.act(name, ...) end)
  end
  events.on("weapon:shot", function(fired)
    if math.random(4) == 1 then fired.bullet, fired.pellets = any(plan.bullets), math.random(3) end
    return meddler.act("shot", fired.shooter)
  end)
  events.on("hit", function(hit) return meddler.act("hit", hit.target, hit.bullet, hit.attacker) end)
  events.on("closing", function() game.finish({ time = game.time(), luck = math.random(1 << 30) }) end)
end

--- The script of a kind.
meddler.kind = {
  ready = function() events.on("death", function(victim) meddler.act("subscription", victim) end) end,
  on_spawn = function(self) meddler.act("on_spawn", self) end,
  update = function(self) if math.random(20) == 1 then meddler.act("update", self) end end,
  on_hit = function(self, hit) return meddler.act("on_hit", self, hit.target, hit.bullet) end,
  on_enter = function(self, visitor) meddler.act("on_enter", self, visitor) end,
  on_exit = function(self, visitor) meddler.act("on_exit", self, visitor) end,
  on_despawn = function(self) meddler.act("on_despawn", self) end,
}

return meddler
