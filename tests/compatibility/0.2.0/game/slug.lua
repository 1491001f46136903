---@class KeepsakeSlug: Bullet
local Slug = { properties = { bonus = 0 } }

function Slug:on_spawn() events.emit("fired", self) end

---@param hit Hit
function Slug:on_hit(hit) hit.damage = hit.damage + self.bonus end

return Slug
