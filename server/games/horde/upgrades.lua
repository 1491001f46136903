-- Experience, and the choice of an upgrade at each level.

local seconds_to_choose = 10

local upgrades = {
  { name = "Orbiting swords", weapon = "swords" },
  { name = "Boomerang", weapon = "boomerang" },
  { name = "Chain lightning", weapon = "tesla" },
  { name = "Toxic seekers", weapon = "seekers" },
  { name = "Gravity well", weapon = "gravity" },
  { name = "Gun drone", weapon = "drone" },
  { name = "+25% damage", modifiers = { damage = 1.25 } },
  { name = "+20% fire rate", modifiers = { rate = 1.2, caps = 10 } },
  { name = "+1 pellet", modifiers = { pellets = 1, damage = 0.8, caps = 20 } },
  { name = "+10% speed", modifiers = { speed = 1.1 } },
}

---@param player Player
local function needed_by(player) return 2 + 3 * player.level end

---@param player Player
local function report(player)
  player:send("status", { level = player.level, xp = player.experience .. "/" .. needed_by(player) })
end

---@param player Player
local function ask(player)
  local names = {}
  for at, upgrade in ipairs(player.offer or {}) do names[at] = upgrade.name end
  player:send("choose", names)
end

local offer

---@param player Player
---@param number any It may have come from a client, so it may be anything.
local function choose(player, number)
  local upgrade = player.present and player.offer and player.offer[number]
  if not upgrade then return end
  if upgrade.weapon then
    player:give_weapon(upgrade.weapon)
    player.owned[upgrade.weapon] = true
  else
    player:add_modifiers(upgrade.modifiers)
  end
  player.deadline:cancel()
  player.offer, player.owed = nil, player.owed - 1
  if player.owed > 0 then offer(player) end
  ask(player)
end

---@param player Player
function offer(player)
  local left = {}
  for _, upgrade in ipairs(upgrades) do
    if not player.owned[upgrade.weapon] then table.insert(left, upgrade) end
  end
  player.offer = {}
  for at = 1, 3 do player.offer[at] = table.remove(left, math.random(#left)) end
  player.deadline = timers.after(seconds_to_choose, function() choose(player, 1) end)
end

events.on("join", function(player)
  player.level, player.experience, player.owed, player.owned = 1, 0, 0, {}
  report(player)
end)

events.on("reconnect", function(player)
  report(player)
  ask(player)
end)

events.on("experience", function(player, amount)
  player.experience = player.experience + amount
  if player.experience >= needed_by(player) then
    player.experience = player.experience - needed_by(player)
    player.level, player.owed = player.level + 1, player.owed + 1
    if not player.offer then
      offer(player)
      ask(player)
    end
  end
  report(player)
end)

events.on("message", function(player, name, value)
  if name == "choose" then choose(player, value) end
end)
