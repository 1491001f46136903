-- Experience, which drifts to a player who comes near.

---@class Gem: Pickup
local Gem = { properties = { experience = 1, attraction = 170 } }

function Gem:on_spawn()
  timers.every(0.2, function()
    local player = world.nearest(self.x, self.y, self.attraction, "player")
    if player then
      self:set_course(self:angle_to(player), 330)
    elseif self.is_drifting then
      self:stop()
    end
    self.is_drifting = player ~= nil
  end)
end

---@param hit Hit
function Gem:on_hit(hit)
  events.emit("experience", hit.target, self.experience)
end

return Gem
