-- A room locks when a player is well inside it, and opens when its monsters are dead. The map's objects of class
-- `room` have a property for each kind of monster, with how many come for each player.

local bar = 32
local waiting, is_locked = {}, false

local function is_inside(player, room, margin)
  local across, down = math.abs(player.x - room.x), math.abs(player.y - room.y)
  return across < room.width / 2 - margin and down < room.height / 2 - margin
end

local function close(doorway)
  for x = (bar - doorway.width) / 2, doorway.width / 2, bar do
    for y = (bar - doorway.height) / 2, doorway.height / 2, bar do
      pool.take("bars", nil, doorway.x + x, doorway.y + y)
    end
  end
end

-- As far from the intruder as a few tries find.
local function bring_in(kind, room, intruder)
  local best = room
  for _ = 1, 4 do
    local place = {
      x = room.x + (math.random() - 0.5) * (room.width - 100), y = room.y + (math.random() - 0.5) * (room.height - 100),
    }
    if intruder:distance_to(place) > intruder:distance_to(best) then best = place end
  end
  pool.take(kind, nil, best.x, best.y)
end

local function lock(room, intruder)
  is_locked = true
  game.send("say", room.name)
  for _, player in ipairs(world.players()) do
    if not is_inside(player, room, bar) then player:move_to(intruder.x, intruder.y) end
  end
  for _, doorway in ipairs(world.objects({ class = "doorway" })) do close(doorway) end
  for kind, count in pairs(room.properties) do
    for _ = 1, kind == "lich" and count or count * #world.players() do bring_in(kind, room, intruder) end
  end
end

local function unlock()
  is_locked = false
  for _, bars in ipairs(world.all("bars")) do bars:destroy() end
  for _, player in ipairs(world.players()) do player:revive() end
end

local function check_rooms()
  if is_locked then
    if #world.all("enemy") == 0 then unlock() end
    return
  end
  for at, room in ipairs(waiting) do
    for _, player in ipairs(world.players()) do
      if player.alive and is_inside(player, room, 2 * bar) then return lock(table.remove(waiting, at), player) end
    end
  end
end

events.on("start", function()
  waiting = world.objects({ class = "room" })
  timers.every(0.1, check_rooms)
end)

-- Someone who comes during a fight would be locked out of it.
events.on("join", function(player)
  if is_locked then player:move_to(world.players()[1].x, world.players()[1].y) end
end)
