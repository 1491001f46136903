-- The rifle's bullet, which hurts more the further it has flown.

---@class Slug: Bullet
local Slug = { properties = { bonus_per_100 = 0 } }

function Slug:on_spawn()
  self.start = { x = self.x, y = self.y }
end

---@param hit Hit
function Slug:on_hit(hit)
  hit.damage = hit.damage + self.bonus_per_100 * hit.target:distance_to(self.start) / 100
end

return Slug
