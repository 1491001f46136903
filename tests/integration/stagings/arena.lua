-- Runs arena's own rules. Until a pellet has hit, it keeps a red player on the map's shotgun and a
-- blue one in front of them, and nothing else does damage. Then the bots are left to themselves.

require("rules")

local has_pellet_hit = false
local shotgun_at

events.on("hit", function(hit)
  has_pellet_hit = has_pellet_hit or (hit.bullet ~= nil and hit.bullet.kind == "pellet")
  return has_pellet_hit
end)

events.on("tick", function()
  local shotgun = world.all("pickup:shotgun")[1]
  shotgun_at = shotgun_at or shotgun and { x = shotgun.x, y = shotgun.y }
  if has_pellet_hit or not shotgun_at then return end
  local offsets = { red = 0, blue = 70 }
  for _, player in ipairs(world.players()) do
    if offsets[player.team] then player:move_to(shotgun_at.x + offsets[player.team], shotgun_at.y) end
    offsets[player.team] = nil
  end
end)
