local target, bot

local requests = {
  echo = function(player, value) player:send("echo", value) end,
  publish = function(_, value) game.publish("score", value) end,
  finish = function(_, value) game.finish(value) end,
  add_bot = function() game.add_bot("Robin") end,
  remove_bot = function() game.remove_bot(bot) end,
  gem = function() pool.take("gem", nil, 10, 10) end,
  target = function(player, label)
    target = pool.take("target", label == "mine" and player or nil, 0, 0)
    target.label, target.secret = label, 7
  end,
  hurt = function(player, amount) target:take_hit(amount, player) end,
  launch = function(player, kind) pool.take(kind, player) end,
}

events.on("join", function(player)
  if game.is_bot(player) then
    bot = player
    bot:set_input({})
  end
end)
events.on("input:press", function(player, button) if button == "wave" then player.mood = "glad" end end)
events.on("message", function(player, name, value) requests[name](player, value) end)
