-- Ends when a player says goodbye, with a result that shows what of theirs has reached the server.
local shots = 0

events.on("start", function()
  game.publish("level", game.level)
  timers.every(1, function() game.publish("enemies", #world.all("enemy")) end)
end)

events.on("fired", function() shots = shots + 1 end)

events.on("join", function(player)
  player.start = { x = player.x, y = player.y }
  player:send("say", "Welcome, " .. player.name)
  pool.take("tonic", nil, player.x + 60, player.y)
end)

events.on("message", function(player, name, value)
  if name ~= "goodbye" then return end
  game.finish({
    name = player.name,
    said = value,
    walked = player:distance_to(player.start) > 100,
    fired = shots > 2,
  })
end)
