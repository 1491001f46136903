local function press(player, button)
  player:set_input({ buttons = { [button] = true } })
  test.wait()
  player:set_input({})
  test.wait()
end

test("a room locks behind a player, and opens when its monsters are dead", function()
  local knight, wizard = test.join(), test.join()
  test.equal({ knight:get_class(), wizard:get_class() }, { "knight", "wizard" })
  local room = world.objects({ class = "room" })[1]
  knight:move_to(room.x, room.y)
  test.wait_until(function() return world.all("bars")[1] end, 1)
  assert(wizard:distance_to(room) < room.width, "the party is brought in")
  for _, monster in ipairs(world.all("enemy")) do monster:hurt(65535, knight) end
  test.wait_until(function() return #world.all("bars") == 0 end, 1)
end)

test("a stall sells only to a player with the gold", function()
  local knight = test.join()
  local stall = world.all("stall")[1]
  knight:move_to(stall.x, stall.y)
  test.wait(0.1)
  press(knight, "use")
  test.equal(test.messages(knight, "say"), { "Not enough gold" })
  knight.gold = stall.price + 1
  press(knight, "use")
  test.equal(knight.gold, 1)
end)

test("a bomb is spent once for each press", function()
  local knight = test.join()
  knight.bombs = 2
  press(knight, "bomb")
  test.equal(knight.bombs, 1)
end)
