-- Run these with: volley-server test FOLDER

test("destroying enough slimes wins", { settings = { goal = 3 } }, function()
  local ann = test.join("Ann")
  test.equal(test.value("score"), 0)
  while not test.is_over() do
    local slime = world.nearest(ann.x, ann.y, 600, "slime")
    ann:set_input(slime and { aim = ann:angle_to(slime), buttons = { fire = true } } or {})
    test.wait(0.1)
  end
  test.equal(test.result().score, 3)
end)
