-- Ends when a player says goodbye, with a result that shows what of theirs has reached the server.
local shots = 0

events.on("start", function()
  game.publish("level", game.level)
  timers.every(1, function() game.publish("enemies", #world.all("enemy")) end)
end)

events.on("fired", function() shots = shots + 1 end)

events.on("sensor:enter", function(_, visitor)
  if visitor.type == "player" then visitor.coins = visitor.coins + 1 end
end)

events.on("join", function(player)
  player.start = { x = player.x, y = player.y }
  if player.profile and player.profile.is_banned then return player:kick("Not today") end
  player.coins = player.profile and player.profile.coins or 0
  pool.take("crate", nil, player.x, player.y - 90).label = "fragile"
  pool.take("plate", nil, player.x, player.y)
  pool.take("turret", nil, player.x - 60, player.y + 60):set_owner(player)
  timers.sequence(function()
    timers.wait(0.5)
    player:fire({ bullet = "lash", pellets = 3, spread = 40, announce = { after = 0.3, turn = 90, speed = 200 } })
  end)
  player:send("say", "Welcome, " .. player.name)
  pool.take("tonic", nil, player.x + 60, player.y)
end)

events.on("message", function(player, name, value)
  if name ~= "goodbye" then return end
  game.report({ name = player.name, coins = player.coins, profile = player.profile })
  game.finish({
    name = player.name,
    said = value,
    walked = player:distance_to(player.start) > 100,
    fired = shots > 2,
  })
end)
