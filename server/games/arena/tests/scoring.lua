local function two_rivals()
  local red, blue = test.join("Rose"), test.join("Sky")
  test.equal({ red.team, blue.team }, { "red", "blue" })
  return red, blue
end

test("a player is told their team and the limit", { settings = { score_limit = 7 } }, function()
  test.equal(test.messages(test.join("Rose"), "say"), { "You are red. First to 7 wins" })
end)

test("three kills in a row are announced, and the limit ends the match", { settings = { score_limit = 4 } }, function()
  local red, blue = two_rivals()
  for kills = 1, 4 do
    test.wait_until(function() return blue.alive end, 5)
    blue:hurt(1000, red)
    test.equal(test.value("red"), kills)
  end
  test.equal({ table.unpack(test.messages(blue, "say"), 2) }, { "Rose has three in a row", "red wins" })
  test.equal(test.result().score, { red = 4, blue = 0 })
end)

test("nobody wins if the time runs out at a draw", { settings = { seconds = 3 } }, function()
  two_rivals()
  test.equal(test.wait_until(test.result, 4).winner, "nobody")
end)

test("bots fill the teams, and one leaves for each player who comes", { settings = { fill = 4 } }, function()
  local function bots()
    local count = 0
    for _, player in ipairs(world.players()) do count = count + (game.is_bot(player) and 1 or 0) end
    return count
  end
  test.join("Rose")
  test.join("Sky")
  test.wait(1)
  test.equal({ #world.players(), bots() }, { 4, 2 })
  test.join("Ash")
  test.wait(1)
  test.equal({ #world.players(), bots() }, { 4, 1 })
end)
