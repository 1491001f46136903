-- The first team to the score limit wins, or the one that leads when the time is up.

local score_limit = game.settings.score_limit or 25
local seconds_left = game.settings.seconds or 300
local score = { red = 0, blue = 0 }

local function finish()
  local winner = score.red > score.blue and "red" or score.blue > score.red and "blue" or "nobody"
  local players = {}
  for _, player in ipairs(world.players()) do
    table.insert(players, { name = player.name, kills = player.kills, deaths = player.deaths })
  end
  game.send("say", winner .. " wins")
  game.finish({ winner = winner, score = score, players = players })
end

events.on("start", function()
  game.fill_with_bots(game.settings.fill or 0)
  for team, points in pairs(score) do game.publish(team, points) end
  timers.every(1, function()
    seconds_left = seconds_left - 1
    game.publish("time", seconds_left)
    if seconds_left <= 0 then finish() end
  end)
end)

events.on("join", function(player)
  player:send("say", ("You are %s. First to %d wins"):format(player.team, score_limit))
end)

events.on("death", function(victim, killer)
  victim.streak = 0
  if not killer or killer.team == victim.team then return end

  killer.streak = (killer.streak or 0) + 1
  if killer.streak == 3 then game.send("say", killer.name .. " has three in a row") end
  score[killer.team] = score[killer.team] + 1
  game.publish(killer.team, score[killer.team])
  if score[killer.team] >= score_limit then finish() end
end)
