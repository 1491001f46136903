local api = { "events", "game", "pool", "test", "timers", "world" }

std = "lua54"
max_line_length = 120
-- The annotations declare the API, and so name what they never use.
files["server/script/volley.lua"] = {
  globals = api,
  ignore = { "212", "241" },
}
files["server/games"] = { read_globals = api }
files["server/example_backend"] = { read_globals = api }
files["tests"] = { read_globals = api }
