-- Sends back whatever a client says, so that its JSON is both read and written.
local has_changed_level = false

events.on("message", function(_, name, value)
  pcall(game.send, name, value)
  pcall(game.publish, "last", value)
  if name == "pause" then
    game.pause(0.05)
  elseif name == "level" and not has_changed_level then
    has_changed_level = true
    game.change_level("cave")
  end
end)
