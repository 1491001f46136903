-- A bullet that the overmind lays out at rest, and that waits for its signal.

---@class Thorn: Bullet
local Thorn = {}

-- Once for each pooled instance. The subscription fires only while it is alive.
function Thorn:ready()
  events.on("loose_thorns", function()
    local player = world.nearest(self.x, self.y, 2000, "player")
    if player and not self.is_flying then self:launch(self:angle_to(player)) end
  end)
end

---@param aim number
function Thorn:launch(aim)
  self.is_flying = true
  self:set_course(aim)
end

return Thorn
