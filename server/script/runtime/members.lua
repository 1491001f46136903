-- The fields and methods of each type of thing.
--
-- The names of `getters` and `methods` are reserved. A script's own field hides one of the `extras`, which is how
-- the API grows without breaking a game.
local core, things, json = require("core"), require("things"), require("json")
local globals = require("library").globals
local key_of, optional_key, get = things.key_of, things.optional_key, things.get

local button_names = {}

local function settled(...)
  things.settle()
  return ...
end

local function check_keys(given, known, what)
  if type(given) ~= "table" then error(what .. " needs a table", 0) end
  for key in globals.pairs(given) do
    if not string.find(known, " " .. globals.tostring(key) .. ",", 1, true) then
      error(what .. " has no key `" .. globals.tostring(key) .. "`; it takes" .. string.sub(known, 1, -2), 0)
    end
  end
end

local function offset_to(thing, other)
  local life = things.life_of(thing)
  local x, y = life.x, life.y
  if not x then x, y = core.place(life.key) end
  if type(other) ~= "table" then error("expected a thing, or a table with x and y, not " .. type(other), 0) end
  return other.x - x, other.y - y
end

-- The arguments that the natives take for one change of course, and then those in `...`.
local function unpack_change(change, ...)
  check_keys(change, " after, angle, turn, toward, speed, turn_rate,", "announce")
  local toward = change.toward
  if change.after == nil then error("announce needs `after`: the seconds until the change", 0) end
  if toward ~= nil and change.angle ~= nil then error("announce takes `angle` or `toward`, not both", 0) end
  if toward ~= nil and (type(toward) ~= "table" or toward.x == nil or toward.y == nil) then
    error("`toward` must be a thing, or a table with x and y", 0)
  end
  return change.after, toward ~= nil, toward and toward.x, toward and toward.y, change.angle, change.turn,
    change.speed, change.turn_rate, ...
end

local function unpack_from(changes, at)
  if changes[at] ~= nil then return unpack_change(changes[at], unpack_from(changes, at + 1)) end
end

local function unpack_changes(changes)
  if changes == nil then return end
  if type(changes) ~= "table" then error("`announce` must be a change, or a list of them", 0) end
  if changes.after ~= nil or (changes[1] == nil and next(changes) ~= nil) then return unpack_change(changes) end
  return unpack_from(changes, 1)
end

local function fire(shooter, shot, x, y, angle)
  check_keys(shot, " bullet, x, y, angle, pellets, spread, jitter, speed, speed_per_pellet, damage, announce,", "fire")
  if things.is_closing then return false end
  return settled(core.fire(shooter, shot.x or x, shot.y or y, shot.angle or angle, shot.bullet,
    shot.pellets or 1, shot.spread, shot.jitter or 0, shot.speed, shot.speed_per_pellet, shot.damage,
    unpack_changes(shot.announce)))
end

local function record_field(at)
  return function(life) return (select(at, core.record(life.key))) end
end

local function passing_key(native)
  return function(thing, value) return native(key_of(thing), value) end
end

local function set_course(thing, angle, speed) core.set_course(key_of(thing), angle, speed) end

local Thing = {
  getters = {
    alive = function(life) return not life.is_over and core.is_alive(life.key) end,
    id = function(life) return life.id end,
    kind = function(life) return life.kind.name end,
    type = function(life) return life.kind.type end,
    x = 1, -- The indexer works these two out itself.
    y = 2,
    angle = function(life) return core.angle(key_of(life.thing)) end,
  },
  methods = {
    distance_to = function(thing, other)
      local x, y = offset_to(thing, other)
      return math.sqrt(x * x + y * y)
    end,
    angle_to = function(thing, other)
      local x, y = offset_to(thing, other)
      return math.deg(core.atan(y, x)) % 360
    end,
    move_to = function(thing, x, y)
      if not core.move(key_of(thing), x, y, things.life_of(thing).kind.is_released_outside) then
        things.release(thing)
      end
    end,
    fire = function(thing, shot) return fire(key_of(thing), shot, thing.x, thing.y, thing.angle) end,
  },
}

local Pooled = {
  getters = { parent = function(life) return life.parent and life.parent.thing end },
  methods = {
    destroy = things.release,
    set_course = set_course,
    stop = function(thing) set_course(thing, thing.angle, 0) end,
  },
}

local Networked = { extras = { get_net_id = passing_key(core.net_id) } }

local Bullet = {
  extras = {
    announce = function(bullet, change)
      if type(change) == "table" and change[1] ~= nil then error("announce takes one change; call it for each", 0) end
      core.announce(key_of(bullet), unpack_change(change))
    end,
    get_speed = passing_key(core.bullet_speed),
    get_age = passing_key(core.bullet_age),
    get_side = function(bullet) return (core.side(key_of(bullet))) end,
  },
}

local Body = {
  extras = {
    get_velocity = passing_key(core.velocity),
    get_size = passing_key(core.extent),
    get_object = function(thing) return (core.object_of(key_of(thing))) end,
  },
}

local Actor = {
  getters = {
    health = function(life) return life.is_over and 0 or (core.health(life.key)) end,
    full_health = function(life) return (select(2, core.health(key_of(life.thing)))) end,
  },
  setters = { health = core.set_health },
  methods = {
    hurt = function(actor, damage, by) settled(core.hurt(key_of(actor), damage, optional_key(by))) end,
    give_weapon = passing_key(core.give_weapon),
    take_weapon = passing_key(core.take_weapon),
    add_effect = passing_key(core.add_effect),
    add_modifiers = function(actor, more)
      check_keys(more, " damage, rate, speed, pellets, caps,", "add_modifiers")
      core.add_modifiers(key_of(actor), more.damage or 1, more.rate or 1, more.speed or 1,
        more.pellets or 0, more.caps or 0)
    end,
  },
  extras = {
    take_hit = function(actor, damage, by)
      return (settled(core.hurt(key_of(actor), damage, optional_key(by), true)))
    end,
    apply_impulse = function(actor, angle, speed) core.apply_impulse(key_of(actor), angle, speed) end,
    get_weapons = passing_key(core.weapons),
    set_ammo = function(actor, name, ammo, reserve) return core.set_ammo(key_of(actor), name, ammo, reserve) end,
  },
}

local Owned = { getters = { owner = function(life) return get(core.owner(key_of(life.thing))) end } }
local Enemy = { methods = { roam = passing_key(core.roam) } }

local Entity = {
  getters = { team = function(life) return (core.side(key_of(life.thing))) end },
  setters = { team = core.set_side },
  methods = {
    set_owner = function(entity, player)
      if player ~= nil and things.life_of(player).kind.type ~= "player" then error("only a player can own it", 0) end
      core.set_owner(key_of(entity), optional_key(player))
      -- Otherwise it would end as its last owner leaves.
      local life = things.life_of(entity)
      if life.parent and life.parent.kind.type == "player" and life.parent.thing ~= player then
        life.parent.children[life.id], life.parent = nil, nil
      end
    end,
  },
}

local function get_input(player)
  local move_x, move_y, aim, bits, dashing, invulnerable = core.input(key_of(player))
  local buttons = {}
  for at, name in ipairs(button_names) do buttons[name] = bits >> (at - 1) & 1 == 1 end
  return {
    move_x = move_x, move_y = move_y, aim = aim, buttons = buttons, dashing = dashing, invulnerable = invulnerable,
  }
end

local function set_input(player, input)
  if not things.life_of(player).is_driven then error("only a bot's input can be set", 0) end
  if input == nil then return core.release_input(key_of(player)) end
  -- The last two are taken and ignored, so that one player's input can be given to another.
  check_keys(input, " move_x, move_y, aim, reach, buttons, dashing, invulnerable,", "set_input")
  local bits = 0
  if input.buttons ~= nil then
    check_keys(input.buttons, " " .. table.concat(button_names, ", ") .. ",", "`buttons`, as in { fire = true },")
    for at, name in ipairs(button_names) do bits = bits | (input.buttons[name] and 1 or 0) << (at - 1) end
  end
  local aim = input.aim or player.angle
  core.set_input(key_of(player), input.move_x or 0, input.move_y or 0, aim, input.reach or 1, bits)
end

local Player = {
  getters = {
    present = function(life) return not life.is_over end,
    name = function(life) return life.name end,
    seat = record_field(1),
    kills = record_field(2),
    deaths = record_field(3),
    team = record_field(4),
  },
  setters = { team = function(key, team) settled(core.set_team(key, team)) end },
  methods = {
    revive = passing_key(core.revive),
    send = function(player, name, value) core.send(name, json.encode(value), key_of(player)) end,
  },
  extras = {
    kick = function(player, reason) things.life_of(player).kick_reason = core.kick(key_of(player), reason or "") end,
    get_input = get_input,
    set_input = set_input,
    get_class = passing_key(core.class),
    set_class = passing_key(core.set_class),
    set_radius = passing_key(core.set_radius),
    set_full_health = passing_key(core.set_full_health),
    select_weapon = passing_key(core.select_weapon),
  },
}

-- A method that is taken from one type of thing must not be called on another.
local function only_for(types, name, method)
  return function(thing, ...)
    local actual = things.life_of(thing).kind.type
    if types[actual] then return method(thing, ...) end
    error((string.sub(actual, 1, 1) == "e" and "an " or "a ") .. actual .. " has no " .. name, 0)
  end
end

for _, part in ipairs({
  { Thing, bullet = true, enemy = true, pickup = true, entity = true, player = true },
  { Pooled, bullet = true, enemy = true, pickup = true, entity = true },
  { Networked, bullet = true, enemy = true, pickup = true, entity = true },
  { Bullet, bullet = true },
  { Body, enemy = true, pickup = true, entity = true, player = true },
  { Actor, enemy = true, entity = true, player = true },
  { Owned, bullet = true, entity = true },
  { Enemy, enemy = true, entity = true },
  { Entity, entity = true },
  { Player, player = true },
}) do
  for _, type_name in ipairs({ "bullet", "enemy", "pickup", "entity", "player" }) do
    for _, group in ipairs({ "getters", "setters", "methods", "extras" }) do
      local members = things[group][type_name] or {}
      things[group][type_name] = members
      for name, member in next, part[type_name] and part[1][group] or {} do
        members[name] = (group == "methods" or group == "extras") and only_for(part, name, member) or member
      end
    end
  end
end

return { check_keys = check_keys, fire = fire, button_names = button_names }
