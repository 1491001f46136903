-- The sword's swing, which sends back the orbs that it meets.

---@class Blade: Bullet
local Blade = {}

function Blade:update()
  local knight = self.owner
  if not knight then return end
  for _, orb in ipairs(world.near(knight.x, knight.y, 95, "orb")) do
    if math.abs((knight:angle_to(orb) - knight.angle + 180) % 360 - 180) <= 75 then
      knight:fire({ bullet = "slug", x = orb.x, y = orb.y, angle = orb.angle + 180 })
      orb:destroy()
    end
  end
end

return Blade
