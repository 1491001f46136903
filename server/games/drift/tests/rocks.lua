test("a boulder breaks into three, and scores its speed", function()
  local pilot = test.join()
  local boulder = test.wait_until(function() return world.all("boulder")[1] end, 2)
  local piece, speed = boulder.piece, boulder.speed
  boulder:hurt(65535, pilot)
  test.equal({ #world.all(piece), pilot.score }, { 3, speed })
end)

test("rocks stay in the arena", function()
  test.join()
  test.wait(1.5)
  local rocks = #world.all("entity")
  assert(rocks > 0)
  test.wait(60)
  test.equal(#world.all("entity"), rocks)
end)

test("clearing the last field ends the match", { settings = { fields = 2 } }, function()
  local pilot = test.join("Pia")
  while not test.is_over() do
    for _, rock in ipairs(world.all("entity")) do rock:hurt(65535, pilot) end
    test.wait(0.1)
  end
  test.equal({ test.value("field"), test.result().scores[1].name }, { 2, "Pia" })
end)
