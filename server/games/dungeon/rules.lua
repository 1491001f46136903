-- Classes, gold, ammunition and bombs, and winning and losing.

require("rooms")

local bomb_range = 260

local function finish(is_won)
  game.send("say", is_won and "The lich is dust" or "The party has fallen")
  game.finish({ won = is_won, seconds = math.floor(game.time()) })
end

events.on("join", function(player) player:set_class(player.seat % 2 == 0 and "knight" or "wizard") end)

events.on("sensor:enter", function(sensor, player)
  if sensor.kind == "altar" and player:get_class() ~= sensor.label then player:set_class(sensor.label) end
end)

events.on("pickup", function(player, pickup)
  if pickup.kind == "coin" then player.gold = player.gold + 1 end
  if pickup.kind == "ammo" then player:set_ammo("shotgun", 4, 16) end
end)

events.on("input:press", function(player, button)
  if button ~= "bomb" or not player.alive or player.bombs == 0 then return end
  player.bombs = player.bombs - 1
  player:fire({ bullet = "bomb" })
  for _, orb in ipairs(world.near(player.x, player.y, bomb_range, "orb")) do orb:destroy() end
end)

events.on("death", function(victim)
  if victim.kind == "lich" then finish(true) end
  if victim.type == "player" and not world.nearest(0, 0, math.huge, "player") then finish(false) end
end)
