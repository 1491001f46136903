-- Drifts in a straight line, and bounces off the arena's edges. The rules split it into its `piece`.

---@class Rock: Entity
local Rock = { properties = { speed = 50, piece = "" } }

function Rock:on_spawn() self:set_course(math.random() * 360, self.speed) end

function Rock:update()
  local width, height = world.size()
  local radius = self:get_size() / 2
  local across, down = self:get_velocity()
  if (self.x < radius and across <= 0) or (self.x > width - radius and across >= 0) then
    self:set_course(180 - self.angle, self.speed)
  elseif (self.y < radius and down <= 0) or (self.y > height - radius and down >= 0) then
    self:set_course(-self.angle, self.speed)
  end
end

return Rock
