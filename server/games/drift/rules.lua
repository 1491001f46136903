-- Fields of rocks, each larger than the last.

local last_field = game.settings.fields or 3
local field = 0

local function next_field()
  if field == last_field then
    local scores = {}
    for _, player in ipairs(world.players()) do table.insert(scores, { name = player.name, score = player.score }) end
    return game.finish({ seconds = math.floor(game.time()), scores = scores })
  end
  field = field + 1
  game.publish("field", field)
  for _ = 1, 1 + field + #world.players() do
    local x, y = world.random_point(60)
    for _ = 1, 10 do
      if world.nearest(x, y, 250, "player") then x, y = world.random_point(60) end
    end
    pool.take("boulder", nil, x, y)
  end
end

events.on("start", function()
  timers.every(1, function()
    if #world.players() > 0 and #world.all("entity") == 0 then next_field() end
  end)
end)

-- A rock knocks a ship away.
events.on("hit", function(hit)
  local rock = hit.attacker
  if hit.target.type == "player" and rock then hit.target:apply_impulse(rock:angle_to(hit.target), 300) end
end)

events.on("death", function(victim, killer)
  if victim.type ~= "entity" then return end
  if killer then killer.score = killer.score + victim.speed end
  for _ = 1, victim.piece == "" and 0 or 3 do pool.take(victim.piece, nil, victim.x, victim.y) end
end)
