-- Does what its clients ask, so that tests can cause each kind of news.
local requests = {
  echo = function(player, value) player:send("echo", value) end,
  publish = function(_, value) game.publish("score", value) end,
  pause = function() game.pause(1) end,
  finish = function(_, value) game.finish(value) end,
  descend = function() game.change_level("cellar") end,
  furnish = function(player) player:take_hit(5, pool.take("plate", nil, 100, 100)) end,
  choose = function(player, choice) game.finish({ name = player.name, chose = choice }) end,
}

events.on("start", function() game.publish("wave", 1) end)
events.on("join", function(player) player:send("choose", { "Left", "Right" }) end)
events.on("input:press", function(player, button) if button == "wave" then player.mood = "glad" end end)
events.on("message", function(player, name, value) requests[name](player, value) end)
