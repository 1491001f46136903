-- A report says what a player has earned, and not their total, so two matches at once cannot undo each other.

events.on("join", function(player)
  player.earned = 0
  if player.profile then
    player:send("status", { gold = player.profile.gold })
  elseif not game.is_bot(player) then
    player:kick("Sign in to play.")
  end
end)

events.on("death", function(victim, killer)
  if victim.type ~= "enemy" or not killer or not killer.profile then return end
  killer.earned = killer.earned + 1
  killer:send("status", { gold = killer.profile.gold + killer.earned })
end)

-- It comes for each player also when the room closes, and for one who was kicked.
events.on("leave", function(player)
  if player.earned > 0 then game.report({ account = player.profile.account, earned = player.earned }) end
end)
