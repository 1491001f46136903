---@meta
-- Volley's Lua API, for the Lua language server. Lengths are in units, speeds in units a second,
-- times in seconds, and angles in degrees from +x towards +y.

---@alias Json nil|boolean|number|string|table
---@alias What "player"|"enemy"|"pickup"|"entity"|"bullet"|string A type, or the name of a kind.

---A timer, a tween or a subscription. It ends by itself with the life that made it.
---@class Handle
---@field cancel fun(self?: Handle)

---@class Shot
---@field bullet string The kind.
---@field x? number The shooter's.
---@field y? number
---@field angle? number The shooter's.
---@field pellets? integer 1 to 255.
---@field spread? number From the first pellet to the last; 360 is a ring.
---@field jitter? number
---@field speed? number In place of its kind's.
---@field speed_per_pellet? number How much faster each pellet is than the one before.
---@field damage? integer In place of its kind's, in every phase.
---@field announce? CourseChange|CourseChange[] For each of its bullets.

---What is left out stays as it is. Any change but a stop sets a bullet at rest going again.
---@class CourseChange
---@field after number Seconds from now. Clients draw it exactly if that is more than their round trip and 0.1.
---@field angle? number The new heading.
---@field toward? Thing|{ x: number, y: number } Instead of `angle`: the bullet heads for where that is now.
---@field turn? number Degrees to add to the heading.
---@field speed? number 0 stops the bullet.
---@field turn_rate? number Degrees a second until its phase ends, if that is straight or a `curve`.

---@class Modifiers
---@field damage? number A factor.
---@field rate? number A factor.
---@field speed? number A factor.
---@field pellets? integer Added to each shot.
---@field caps? integer Added to both caps of a player's pool.

---@class Hit
---@field target Player|Enemy|Entity
---@field attacker? Player|Enemy|Entity Who fired or touched, while they exist.
---@field bullet_kind? string
---@field bullet? Bullet Nil for a touch, and for a chain whose bullet is gone.
---@field shooter? Player Who gets the credit.
---@field damage number Set it to change it.
---@field cancel boolean Set it, or return false, and the bullet flies on.

---A weapon's shot that is about to leave. Set a field to change it.
---@class WeaponShot
---@field shooter Player|Enemy|Entity
---@field weapon string
---@field bullet string
---@field angle number
---@field pellets integer
---@field damage number A factor.
---@field cancel boolean Set it, or return false. It still costs its cooldown.

---@class HeldWeapon
---@field name string
---@field ammo? integer In its magazine.
---@field reserve? integer
---@field charge? number From 0 to 1.
---@field reloading boolean
---@field selected boolean

---@class Input
---@field move_x number From -1 to 1.
---@field move_y number
---@field aim number
---@field buttons table<string, boolean> By name.
---@field dashing boolean
---@field invulnerable boolean

---What is left out is at rest, but for the aim, which stays.
---@class NewInput
---@field move_x? number From -1 to 1.
---@field move_y? number
---@field aim? number
---@field reach? number How far a lob goes, from 0 to 1.
---@field buttons? table<string, boolean> By name, as in `{ fire = true }`.

---@class MapObject
---@field id integer
---@field name string
---@field class string
---@field layer string
---@field x number The centre of the upright box around it.
---@field y number
---@field width number
---@field height number
---@field rotation number
---@field points? { x: number, y: number }[] Of a polygon or a polyline.
---@field properties table<string, any> Its own and its tile's.

---@class RayHit
---@field x number
---@field y number
---@field distance number
---@field thing? any Nil for a wall or an edge.

---Any other field is yours to set, and lasts for the life, or for a player's whole stay. Those that
---its kind declares under `fields` reach the clients.
---@class Thing
---@field alive boolean The only field that can be read once it is gone.
---@field id integer Never used twice in a match.
---@field kind string
---@field type "bullet"|"enemy"|"pickup"|"entity"|"player"
---@field x number
---@field y number
---@field angle number Where it heads, or aims.
---@field [string] any
local Thing = {}

---@param other Thing|{ x: number, y: number }
---@return number
function Thing:distance_to(other) end

---@param other Thing|{ x: number, y: number }
---@return number
function Thing:angle_to(other) end

---A teleport: it meets nothing on the way, and no client draws it in between. In a wall it goes to
---the nearest open place. Outside the arena it is released, unless it is a player or its kind has
---`release_outside = false`.
---@param x number
---@param y number
function Thing:move_to(x, y) end

---Fires on its own side, from its owner's pool.
---@param shot Shot
---@return boolean fired False if the pool had no place for any of it.
function Thing:fire(shot) end

---@class Pooled: Thing
---@field parent? Thing
local Pooled = {}

---Releases it and its children. No death behaviour runs, and an enemy drops nothing.
---@return boolean was_alive
function Pooled:destroy() end

---Only a straight bullet takes a speed, which holds until its phase ends. An enemy keeps the course
---until `roam`.
---@param angle number
---@param speed? number Left out, a bullet or a pickup keeps its own, and an enemy has its kind's.
function Pooled:set_course(angle, speed) end

---Brings it to rest.
function Pooled:stop() end

---The id that clients know it by. A player's is their seat.
---@return integer
function Pooled:get_net_id() end

---@class Body: Thing
local Body = {}

---@return number x
---@return number y
function Body:get_velocity() end

---@return number width
---@return number height
function Body:get_size() end

---@return MapObject? object The one that placed it.
function Body:get_object() end

---@class Actor: Body
---@field health integer It can be set, from 1 up.
---@field full_health integer
local Actor = {}

---It raises no `hit`, and nothing protects from it.
---@param damage number
---@param by? Thing Its player gets the credit.
function Actor:hurt(damage, by) end

---A hit like a bullet's: it raises `hit`, and misses a player who is invulnerable.
---@param damage number
---@param by? Thing The attacker.
---@return integer? damage Nil if it has missed or was cancelled.
function Actor:take_hit(damage, by) end

---Adds to its momentum, which its kind's `drag` takes away again.
---@param angle number
---@param speed number
function Actor:apply_impulse(angle, speed) end

---@return HeldWeapon[]
function Actor:get_weapons() end

---Each count is cut to what the weapon holds, and one that is nil stays.
---@param weapon string
---@param ammo? integer
---@param reserve? integer
---@return boolean has_it
function Actor:set_ammo(weapon, ammo, reserve) end

---A weapon that they have held before goes on with its cooldown.
---@param name string
---@return boolean given False if they have it, or have no hand free.
function Actor:give_weapon(name) end

---@param name string
---@return boolean had_it
function Actor:take_weapon(name) end

---@param name string
function Actor:add_effect(name) end

---They stack, and last until death, or beyond with `player.keep_pickups`.
---@param modifiers Modifiers
function Actor:add_modifiers(modifiers) end

---@class Bullet: Pooled
---@field owner? Player|Enemy|Entity
local Bullet = {}

---Has the bullet change course later, and tells clients now. At most 4 changes can wait.
---@param change CourseChange
function Bullet:announce(change) end

---@return number speed Along its heading. 0 at rest, and for a sword or a cone.
function Bullet:get_speed() end

---@return number seconds Since it was launched.
function Bullet:get_age() end

---@return string? side A team, "enemies" or "none". Nil for a player's, in a game with no teams.
function Bullet:get_side() end

---@class Pickup: Pooled, Body

---@class Enemy: Pooled, Actor
local Enemy = {}

---Hands its movement back to its kind's `move`.
function Enemy:roam() end

---One of the game's [entities].
---@class Entity: Pooled, Actor
---@field owner? Player At first, that of its parent.
---@field team? string One of `game.teams`, "enemies" or "none". It can be set. Nil if its owner is on no team.
local Entity = {}

---It then fires from their pool, and they get the credit. With no `team` it takes their side.
---A player who was its parent is so no longer.
---@param player? Player
function Entity:set_owner(player) end

---Hands its movement back to its kind's `move`.
function Entity:roam() end

---@class Player: Actor
---@field present boolean False once they have left.
---@field name string
---@field seat integer From 0.
---@field kills integer
---@field deaths integer
---@field team? string It can be set, which ends their bullets.
---@field profile? any What the backend has given for them, as a table. No client is sent it.
local Player = {}

---Ends their session after this tick, and voids their unused tokens. They get a `leave`, also if kicked in `join`.
---@param reason? string They are shown it, as one line of up to 256 bytes.
function Player:kick(reason) end

---Respawns them where they fell.
---@return boolean was_dead
function Player:revive() end

---@param name string
---@param value Json
function Player:send(name, value) end

---@return Input
function Player:get_input() end

---For a bot, or a test's player. It holds from the next tick until it is set again.
---@param input? NewInput|Input Nil has them hunt.
function Player:set_input(input) end

---@return string
function Player:get_class() end

---They get the class's build and weapons, and keep their place, their share of health, and the
---fields that both classes have.
---@param name string From [players], or "player".
function Player:set_class(name) end

---It lasts until their class changes. In a wall they go to the nearest open place.
---@param radius number
function Player:set_radius(radius) end

---It lasts until their class changes, and heals nothing.
---@param health integer
function Player:set_full_health(health) end

---Stows the others that share its `switch_button`.
---@param name string
---@return boolean has_it
function Player:select_weapon(name) end

---@class game
---@field buttons string[]
---@field name string
---@field level string
---@field tick_rate integer
---@field teams string[]
---@field settings table What the backend gave the room.
game = {}

---Since the match began, without its pauses.
---@return number
function game.time() end

---To every client, once and in order.
---@param name string
---@param value Json
function game.send(name, value) end

---Sets a value that every client has, also those who come later. Nil removes it.
---@param name string
---@param value Json
function game.publish(name, value) end

---From the next tick nothing moves and no timer runs. Joins, leaves and messages go on.
---@param seconds? number Left out, until `resume`.
function game.pause(seconds) end

function game.resume() end

---@return boolean
function game.is_paused() end

---After this tick everything but the players is released, and the players start in that level.
---@param name string
function game.change_level(name) end

---Ends the match after this tick. Only the first result counts, and no later error undoes it.
---@param result Json
function game.finish(result) end

---Stores the value for the backend alone. It works in `closing` and `leave` too, and no later error undoes it.
---@param value Json
function game.report(value) end

---It joins in one of the next ticks, if a seat is free, and hunts until it is given an input.
---@param name? string
function game.add_bot(name) end

---It leaves before the next tick.
---@param bot Player
function game.remove_bot(bot) end

---Whether the rules have added them.
---@param player Player
---@return boolean
function game.is_bot(player) end

---From now on, bots come and go so that the room has that many players. 0 ends that.
---@param players integer
function game.fill_with_bots(players) end

world = {}

---@return number width
---@return number height
function world.size() end

---The dead too, in the order in which they joined.
---@return Player[]
function world.players() end

---The living things that touch the circle, nearest first.
---@param x number
---@param y number
---@param radius number
---@param what? What Left out, players and enemies.
---@return any[]
function world.near(x, y, radius, what) end

---@param x number
---@param y number
---@param radius number
---@param what? What
---@return any
function world.nearest(x, y, radius, what) end

---In the order of their ids.
---@param what? What
---@return any[]
function world.all(what) end

---Whether that is inside the arena and clear of walls and blockers.
---@param x number
---@param y number
---@param radius? number
---@return boolean
function world.is_open(x, y, radius) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function world.can_see(x1, y1, x2, y2) end

---@param radius? number To keep clear of the walls.
---@return number x
---@return number y
function world.random_point(radius) end

---Finds the first wall or blocker on the way. With a shooter, it is stopped by all that would stop
---their bullet, the living too.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param shooter? Thing
---@return RayHit?
function world.raycast(x1, y1, x2, y2, shooter) end

---The corners of a way round walls and blockers, without the start. Nil if there is none.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius? number Of the body that is to walk it.
---@return { x: number, y: number }[]?
function world.find_path(x1, y1, x2, y2, radius) end

---The objects of the level's map, in its order.
---@param filter? { class?: string, name?: string, layer?: string }
---@return MapObject[]
function world.objects(filter) end

---The thing that a client knows by that id, or nil. Any value may be given.
---@param id any
---@param what? "bullet" Bullets have ids of their own.
---@return any
function world.from_net_id(id, what) end

---Fires on the enemies' side.
---@param shot Shot With its x and y.
---@return boolean fired
function world.fire(shot) end

pool = {}

---Gives it at rest, with its `on_spawn` done, or nil at the max. A bullet is on its parent's side, and
---with no parent on the enemies'. In a wall it goes to the nearest open place.
---@param kind string
---@param parent? Thing When that is released or leaves, so is this.
---@param x? number From the parent.
---@param y? number
---@return any
function pool.take(kind, parent, x, y) end

---@param thing Pooled
---@return boolean was_alive
function pool.release(thing) end

---Makes instances until there are that many in all.
---@param which string|Player A kind, or a player for their bullets.
---@param count integer
function pool.prewarm(which, count) end

---Lowering it releases nothing. 0 lifts it.
---@param which string|Player
---@param count integer
function pool.set_max(which, count) end

---@param which string|Player
---@return { active: integer, parked: integer, created: integer }
function pool.stats(which) end

events = {}

---@param name string
---@param handler function
---@return Handle
---@overload fun(name: "start"|"waves_done", handler: fun()): Handle
---@overload fun(name: "level", handler: fun(name: string)): Handle
---@overload fun(name: "join"|"leave"|"reconnect", handler: fun(player: Player)): Handle
---@overload fun(name: "closing", handler: fun(reason: "finished"|"empty"|"closed"|"shutdown")): Handle
---@overload fun(name: "tick", handler: fun(seconds: number)): Handle
---@overload fun(name: "wave", handler: fun(number: integer)): Handle
---@overload fun(name: "hit", handler: fun(hit: Hit): boolean?): Handle
---@overload fun(name: "death", handler: fun(victim: Player|Enemy|Entity, killer?: Player, hit: Hit)): Handle
---@overload fun(name: "input:press"|"input:release", handler: fun(player: Player, button: string)): Handle
---@overload fun(name: "weapon:shot", handler: fun(shot: WeaponShot): boolean?): Handle
---@overload fun(name: "sensor:enter"|"sensor:exit", handler: fun(sensor: Entity, visitor: any)): Handle
---@overload fun(name: "pickup", handler: fun(player: Player, pickup: Pickup): boolean?): Handle
---@overload fun(name: "message", handler: fun(player: Player, name: string, value: any)): Handle
function events.on(name, handler) end

---Raises an event of your own.
---@param name string
---@param ... any
---@return boolean allowed False if a handler returned false.
function events.emit(name, ...) end

timers = {}

---@param seconds number
---@param callback fun()
---@return Handle
function timers.after(seconds, callback) end

---@param seconds number
---@param callback fun(): boolean? False stops it.
---@return Handle
function timers.every(seconds, callback) end

---Calls back in each tick, and lastly with exactly `to`.
---@param from number
---@param to number
---@param seconds number
---@param callback fun(value: number, is_done: boolean)
---@param easing? "linear"|"in"|"out"|"in_out"
---@return Handle
function timers.tween(from, to, seconds, callback, easing) end

---Runs the function at once, as a coroutine that can `wait`. It ends with the life that started it.
---@param body function
---@param ... any Its arguments.
---@return Handle
function timers.sequence(body, ...) end

---In a sequence or any other coroutine: goes on after that long, or in the next tick for 0.
---@param seconds number
function timers.wait(seconds) end

---The same, until the condition holds. It is asked now, and in each tick.
---@param condition fun(): any
function timers.wait_until(condition) end

---@class TestOptions
---@field settings? table For `game.settings`.
---@field seed? integer 1 if left out.
---@field seconds? number The test fails once the match has run for so long; 600 if left out.

---Only in the files of tests/, under `volley-server test`. Calling it declares a test.
---@class test
---@overload fun(name: string, body: fun())
---@overload fun(name: string, options: TestOptions, body: fun())
test = {}

---Takes a tick. The player stands still until they are given an input.
---@param name? string
---@param profile? table
---@return Player
function test.join(name, profile) end

---Takes a tick.
---@param player Player
function test.leave(player) end

---Takes a tick, in which the rules get the message from that player's client.
---@param player Player
---@param name string
---@param value Json
function test.send(player, name, value) end

---Takes a tick.
---@param player Player
function test.reconnect(player) end

---Closes the room as a backend would, unless it has a result, and runs `closing` and each `leave`.
function test.close() end

---It returns early if the match ends, and fails if that has ended already. A pause counts as time.
---@param seconds? number Left out, one tick.
function test.wait(seconds) end

---Fails if the match ends first.
---@generic T
---@param condition fun(): T?
---@param seconds? number It fails after this long.
---@return T outcome What the condition gave.
function test.wait_until(condition, seconds) end

---What that player has been sent, the oldest first.
---@param player Player
---@param name? string With it, the values of that name, with false for nil. Without, `{ name =, value = }` for each.
---@return any[]
function test.messages(player, name) end

---@param name string
---@return any value As it is published.
function test.value(name) end

---@return any[] reports All that the match has made, in order.
function test.reports() end

---@param player Player
---@return string? reason Nil unless the rules have kicked them.
function test.kick_reason(player) end

---@return any result Nil until `game.finish`.
function test.result() end

---@return boolean
function test.is_over() end

---Compares tables by what they hold, and fails with both values.
---@param actual any
---@param expected any
function test.equal(actual, expected) end

---@param actual any
---@param expected number
---@param margin number
function test.near(actual, expected, margin) end
