-- A bullet that the overmind lays out at rest, and that waits for its signal.

---@class Thorn: Bullet
local Thorn = {}

-- Once for each pooled instance. The subscription fires only while it is alive.
function Thorn:ready()
  events.on("loose_thorns", function()
    local player = world.nearest(self.x, self.y, 2000, "player")
    if player and not self.is_flying then self:launch(player) end
  end)
end

-- Announced, so that every screen shows it leave in the same tick.
---@param target Player
function Thorn:launch(target)
  self.is_flying = true
  self:announce({ after = 0.4, toward = target })
end

return Thorn
