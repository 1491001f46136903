-- Waves, revives, and winning and losing.

require("upgrades")

-- For each player.
local waves = {
  { grunt = 14 },
  { grunt = 20, archer = 3 },
  { grunt = 22, archer = 4, brute = 1 },
  { grunt = 30, archer = 5, brute = 2 },
}
local revive_range, revive_seconds = 90, 1.5

local wave = (game.settings.first_wave or 1) - 1
local coming = {}

local function finish(is_won)
  local crew = {}
  for _, player in ipairs(world.players()) do
    table.insert(crew, { name = player.name, level = player.level, kills = player.kills })
  end
  game.send("say", is_won and "The overmind is destroyed" or "The crew has fallen")
  game.finish({ won = is_won, wave = wave, seconds = math.floor(game.time()), crew = crew })
end

local function begin_wave()
  wave = wave + 1
  game.publish("wave", wave)
  if not waves[wave] then return game.change_level("lair") end
  game.send("say", "Wave " .. wave)
  for kind, count in pairs(waves[wave]) do
    for _ = 1, count * #world.players() do table.insert(coming, math.random(#coming + 1), kind) end
  end
end

-- Somewhere that no player is near, if a few tries find such a place.
local function bring_in(kind)
  local x, y = world.random_point(60)
  for _ = 1, 10 do
    if world.nearest(x, y, 380, "player") then x, y = world.random_point(60) end
  end
  pool.take(kind, nil, x, y)
end

local function run_waves()
  for _ = 1, math.min(#world.players(), #coming) do bring_in(table.remove(coming)) end
  if #coming == 0 and not world.nearest(0, 0, math.huge, "enemy") then begin_wave() end
end

local function run_revives(seconds)
  for _, player in ipairs(world.players()) do
    local helper = not player.alive and world.nearest(player.x, player.y, revive_range, "player")
    if helper then player.helped = (player.helped or 0) + seconds end
    if helper and player.helped >= revive_seconds then
      player.helped = 0
      player:revive()
      player.health = player.full_health // 2
      game.send("say", helper.name .. " revived " .. player.name)
    end
  end
end

events.on("start", function()
  timers.every(0.25, function()
    if #world.players() == 0 then return end
    if not world.nearest(0, 0, math.huge, "player") then return finish(false) end
    run_revives(0.25)
    if game.level == "field" and game.time() > 2 then run_waves() end
  end)
end)

events.on("level", function(name)
  if name ~= "lair" then return end
  game.send("say", "The overmind wakes")
  local width, height = world.size()
  timers.after(2, function() pool.take("overmind", nil, width / 2, height / 2) end)
end)

events.on("death", function(victim)
  if victim.kind == "overmind" then finish(true) end
end)
