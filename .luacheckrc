std = "lua54"
max_line_length = 120
-- The annotations declare the API, and so name what they never use.
files["server/script/volley.lua"] = {
  globals = { "events", "game", "pool", "timers", "world" },
  ignore = { "212", "241" },
}
files["server/games"] = { read_globals = { "events", "game", "pool", "timers", "world" } }
