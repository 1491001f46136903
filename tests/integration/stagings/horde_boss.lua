-- Horde's boss alone, in its first phase and then in its last, against players whom nothing hurts.

events.on("hit", function() return false end)

events.on("start", function()
  local boss = pool.take("overmind", nil, 400, 400)
  timers.after(6, function() boss.health = boss.health // 4 end)
end)
