-- Runs the tutorial's own rules, and sees to it that its weapon and its rule come into play.

require("rules")

local has_spark_hit, has_fury_killed = false, false

local function furious_player()
  for _, player in ipairs(world.players()) do
    if game.time() < (player.fury_ends or 0) then return player end
  end
end

events.on("hit", function(hit)
  if hit.target.type == "player" then return false end
  has_spark_hit = has_spark_hit or (hit.bullet ~= nil and hit.bullet.kind == "spark")
  local furious = furious_player()
  if furious and not has_fury_killed then
    has_fury_killed = hit.shooter == furious and hit.target.kind == "slime"
    return has_fury_killed
  end
  return has_spark_hit
end)

events.on("tick", function()
  local swarm, player = world.all("pickup:swarm")[1], world.players()[1]
  if swarm and player and not has_spark_hit then player:move_to(swarm.x, swarm.y) end

  local furious, slime = furious_player(), world.all("slime")[1]
  if furious and slime and not has_fury_killed then
    local width, height = world.size()
    furious:move_to(width / 2, height / 2)
    slime:move_to(width / 2 + 60, height / 2)
  end
end)
