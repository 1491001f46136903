-- A trap that springs a moment after it is stepped on. A dash gets through it.

---@class Spikes: Entity
local Spikes = {}

function Spikes:on_spawn() self.visitors = {} end

function Spikes:on_enter(visitor)
  self.visitors[visitor] = true
  if self.active then return end
  self.active = true
  timers.after(0.3, function()
    for victim in pairs(self.visitors) do
      if victim.alive then victim:take_hit(20, self) end
    end
  end)
  timers.after(0.8, function() self.active = false end)
end

function Spikes:on_exit(visitor) self.visitors[visitor] = nil end

return Spikes
