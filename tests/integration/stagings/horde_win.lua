-- Runs horde's own rules, and leads the match to a win whatever the seed: first the upgrades, then
-- the waves, then each phase of the boss. It tells the clients what it has `seen`.

local seen = {}
local function note(what)
  if not seen[what] then game.send("seen", what) end
  seen[what] = true
end

-- Handlers run in the order in which they subscribed, so these two are around that of the rules.
local owed_before
events.on("message", function(player) owed_before = player.owed end)
require("rules")
events.on("message", function(player)
  if player.owed == owed_before - 1 then note("a client's choice is taken") end
end)

local function are_upgrades_shown()
  return seen["a client's choice is taken"] and seen["a new weapon fires"] and seen["damage is modified"]
end

events.on("hit", function(hit)
  if hit.target.type == "player" then return false end
  if hit.bullet and hit.bullet.kind == "bolt" and hit.damage ~= 8 then note("damage is modified") end
  -- The first enemies stay as targets, and the boss's health falls at the pace that is set below.
  if not are_upgrades_shown() then return false end
  if hit.target.kind == "overmind" then return false end
end)

local function note_bullets()
  local boss = world.all("overmind")[1]
  for _, bullet in ipairs(world.all("bullet")) do
    local is_players = bullet.owner and bullet.owner.type == "player"
    if is_players and bullet.kind ~= "bolt" then note("a new weapon fires") end
    -- A bullet counts for the phase in which it is first seen.
    if boss and boss.phase and not is_players and not bullet.is_known then
      note(("phase %d fires %s"):format(boss.phase, bullet.kind))
    end
    bullet.is_known = true
  end
end

events.on("start", function()
  timers.every(0.5, function()
    if #world.players() < game.settings.bots then return end
    if not are_upgrades_shown() then
      note_bullets()
      for _, player in ipairs(world.players()) do pool.take("big_gem", nil, player.x, player.y) end
    elseif game.level == "lair" then
      note_bullets()
    end
  end)

  -- The bots fight the waves, but one that they cannot finish does not hold up the match.
  timers.every(5, function()
    local boss = world.all("overmind")[1]
    local player = world.players()[1]
    if boss then
      -- A whole interval in each phase, which is longer than any of its attacks takes to start.
      if boss.is_known then boss:hurt(math.ceil(boss.start_health / 3), player) end
      if boss.alive then boss.is_known = true end
    elseif are_upgrades_shown() then
      for _, enemy in ipairs(world.all("enemy")) do enemy:hurt(enemy.health, player) end
    end
  end)
end)
