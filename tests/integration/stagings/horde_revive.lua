-- Runs horde's own rules, and fells one player: first far from any helper, then beside one. Once
-- that player is up again it fells them all. It tells the clients what it has `seen`.

require("rules")

local seconds_alone = 4
local fallen, fell_at

events.on("hit", function(hit)
  if hit.target.type == "player" then return false end
end)

events.on("tick", function()
  local players = world.players()
  if #players < game.settings.bots then return end
  if not fallen then
    fallen, fell_at = players[1], game.time()
    fallen:move_to(200, 200)
    fallen:hurt(fallen.health)
    return
  end

  local is_alone = game.time() < fell_at + seconds_alone
  if not fallen.alive then
    for at = 2, #players do players[at]:move_to(is_alone and 800 or 250, 200) end
    return
  end
  game.send("seen", ("up %s with %d of %d health"):format(
    is_alone and "alone" or "beside a helper", fallen.health, fallen.full_health))
  for _, player in ipairs(players) do player:hurt(player.health) end
  fell_at = math.huge
end)
