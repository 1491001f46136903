-- The crew wins together by destroying enough enemies.

local goal = game.settings.goal or 30
local score = 0

events.on("start", function()
  game.publish("score", score)
end)

events.on("death", function(victim)
  if victim.type ~= "enemy" then return end
  score = score + 1
  game.publish("score", score)
  if score >= goal then game.finish({ score = score, seconds = game.time() }) end
end)
