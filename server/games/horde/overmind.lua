-- The boss. Each third of its health has its own patterns.

---@class Overmind: Enemy
local Overmind = { properties = { health_per_player = 5000 } }

---@param boss Overmind
local function rings(boss)
  return timers.every(0.45, function()
    boss:fire({ bullet = "orb", pellets = 40, spread = 360, angle = game.time() * 37 })
  end)
end

---@param boss Overmind
local function spirals(boss)
  return timers.every(0.08, function()
    boss:fire({ bullet = "snake", pellets = 5, spread = 360, angle = game.time() * 65 })
    boss:fire({ bullet = "orb", pellets = 5, spread = 360, angle = game.time() * -50 })
  end)
end

---@param boss Overmind
local function thorns(boss)
  return timers.every(3, function()
    for at = 1, 18 do
      local angle = math.rad(at * 20)
      pool.take("thorn", boss, 150 * math.cos(angle), 150 * math.sin(angle))
    end
    timers.after(0.8, function() events.emit("loose_thorns") end)
  end)
end

-- A ring that stops, and then closes on where the nearest player stood.
---@param boss Overmind
local function stalkers(boss)
  return timers.every(3, function()
    local player = world.nearest(boss.x, boss.y, 2000, "player")
    if not player then return end
    boss:fire({
      bullet = "orb", pellets = 12, spread = 360, speed = 200,
      announce = { { after = 1, speed = 0 }, { after = 1.6, speed = 260, toward = player } },
    })
  end)
end

local phases = { { rings, stalkers }, { spirals, thorns }, { rings, spirals, thorns } }

function Overmind:on_spawn()
  self.health = math.min(self.health_per_player * math.max(#world.players(), 1), self.full_health)
  self.start_health = self.health
  self.attacks = {}
end

function Overmind:update()
  local left = self.health / self.start_health
  game.publish("boss", math.ceil(100 * left) .. "%")

  local phase = math.max(#phases - math.ceil(left * #phases) + 1, 1)
  if phase == self.phase then return end
  self.phase = phase
  for _, attack in ipairs(self.attacks) do attack:cancel() end
  self.attacks = {}
  for at, start in ipairs(phases[phase]) do self.attacks[at] = start(self) end
  if phase == 1 then return end
  game.send("say", "The overmind grows angry")
  for _ = 1, #world.players() do pool.take("medkit", nil, world.random_point(60)) end
end

return Overmind
