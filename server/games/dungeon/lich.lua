-- The boss. At half health it adds a spiral, and calls its rats.

---@class Lich: Enemy
local Lich = {}

function Lich:update()
  game.publish("lich", math.ceil(100 * self.health / self.full_health) .. "%")
  if self.mood == "furious" or self.health > self.full_health / 2 then return end
  self.mood = "furious"
  game.send("say", "The lich is furious")
  timers.every(0.15, function() self:fire({ bullet = "wisp", pellets = 3, spread = 360, angle = game.time() * 90 }) end)
  timers.every(5, function()
    for x = -60, 60, 60 do pool.take("rat", self, x, 0) end
  end)
end

return Lich
