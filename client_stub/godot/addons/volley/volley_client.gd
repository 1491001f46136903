class_name VolleyClient
extends Node
## A player's connection to a Volley server.
##
## Call [method join], give it input, and read the room from its properties and signals. It updates
## itself early in each frame, also while the tree is paused, and reconnects by itself.
## Positions and angles are those of Godot's 2D.
## [br][br]A method that fails reports the cause as an error, and returns [code]false[/code].

## [member state] has changed.
signal state_changed(state: State)
## [member game] is new, and all earlier things are gone. It comes first in a session, and after a
## reconnection too.
signal level_started(game: VolleyGame)
## A player is in the room. After [signal level_started] it comes for everyone who is there.
signal joined(seat: int, player_name: String)
## A player has left the room.
signal left(seat: int)
## A player or a thing was hurt.
signal hit(what: VolleyHit)
## A player or a thing has died. So does what is taken, expires or is removed.
signal death(what: VolleyHit)
## A beam of that kind of bullet was fired.
signal beam(kind: VolleyKind, from: Vector2, to: Vector2)
## That kind of bullet has exploded.
signal blast(kind: VolleyKind, at: Vector2, radius: float)
## The local player has fired, as predicted.
signal shot(weapon: VolleyKind, at: Vector2)
## The server has refused a shot of the local player's.
signal shot_refused(weapon: VolleyKind, reason: Refusal)
## The game's rules have sent a message.
signal message(message_name: String, content: Variant)
## One of [member values] has changed. [code]null[/code] means that it was removed.
signal value(value_name: String, content: Variant)
## The match is over.
signal result(content: Variant)
## Reconnecting after [method connect_with_token] takes a new token. Answer with [method renew_token].
signal token_wanted
## The session is over. The last frame can still be read. [method join] may start another, also from a handler.
signal ended(ending: Ending, reason: String)

## Where the session stands.
enum State { IDLE, CONNECTING, PLAYING, RECONNECTING, ENDED }
## Why a session has ended.
enum Ending {
	NONE, LEFT, MATCH_OVER, UNREACHABLE, REFUSED, ROOM_FULL, SERVER_FULL, WRONG_VERSION, LOST,
	REPLACED, KICKED, CLOSED, MALFORMED,
}
## Why a shot was refused. [code]CAP[/code] is that of the player's bullet pool.
enum Refusal { CAP = 1, COOLDOWN, DEAD, DISCONNECTED, RULES }

enum _Event {
	LEVEL = 1, JOINED, LEFT, HIT, DEATH, BEAM, BLAST, SHOT, SHOT_REFUSED, MESSAGE, VALUE, RESULT,
}

const _LISTS: Dictionary[VolleyKind.Category, StringName] = {
	VolleyKind.Category.PLAYER: &"players",
	VolleyKind.Category.ENEMY: &"enemies",
	VolleyKind.Category.PICKUP: &"pickups",
	VolleyKind.Category.ENTITY: &"entities",
}
const _NO_LIBRARY: String = (
	"its library is not loaded. addons/volley/bin must have the one for this system, "
	+ "and the project must have been opened in the editor once"
)

## The server's HTTP address.
@export var url: String = "http://127.0.0.1:9777"
## The room to join. If it is empty, the server chooses.
@export var room: String = ""
## Shown to other players.
@export var player_name: String = ""
## Whether [method join] asks to watch the room, and not to play.
@export var spectator: bool = false
## Whether to [method join] as the node becomes ready.
@export var auto_join: bool = false

## A private id that regains a seat. If it is empty, a random one.
var player_id: String = ""
## For a server without open joining. Never ship one to players: give them tokens.
var api_key: String = ""

## Where the session stands.
var state: State = State.IDLE
## The level that is played, or [code]null[/code] before the first.
var game: VolleyGame
## The local player, or [code]null[/code] before there is one.
var me: VolleyThing:
	get:
		return get_thing(VolleyKind.Category.PLAYER, game.own_seat) if game else null
## The room's replicated values.
var values: Dictionary[String, Variant] = {}
## The fields of the C API's [code]volley_status[/code], such as [code]round_trip[/code] and [code]loss[/code].
var status: Dictionary:
	get:
		return _native.call(&"status") if _native else {}

# Not named as a type, so that these scripts load without it.
var _native: RefCounted = (
	ClassDB.instantiate(&"VolleyNative") if ClassDB.class_exists(&"VolleyNative") else null
)
var _is_ending: bool = false
# What a handler of the ending has asked for, which waits until all handlers have run.
var _next_start: Callable
var _wants_token: bool = false
var _things: Dictionary[VolleyKind.Category, Dictionary] = {}
var _read_in_this_frame: Array[VolleyKind.Category] = []


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = -100


func _ready() -> void:
	if auto_join:
		join()


func _process(_delta: float) -> void:
	if state != State.IDLE and state != State.ENDED:
		update()


## Starts a session at [member url]. Signals tell how it goes on.
func join() -> bool:
	return _start(&"join", [url, room, player_name, player_id, api_key, int(spectator)])


## Starts a session with a token from your backend, in base64 as [code]/v1/join[/code] gives it.
func connect_with_token(token: String) -> bool:
	return _start(&"connect_with_token", [token])


## Answers [signal token_wanted], with a token for the same room and player.
func renew_token(token: String) -> bool:
	return _attempt(&"renew_token", [token])


## Gives up the seat. So does freeing the node.
func leave() -> bool:
	return _attempt(&"leave", [])


## Holds until it is set again. A [param move] of length 1 is full speed, and [param aim] is an angle.
## [param buttons] has bits of [member VolleyGame.buttons]. A lob lands at [param aim_distance], or at 0 as far as it goes.
func set_input(move: Vector2, aim: float, buttons: int = 0, aim_distance: float = 0.0) -> bool:
	return _attempt(&"set_input", [move.x, move.y, aim, aim_distance, buttons])


## Sends a message to the game's rules, reliably and in order. As JSON it is at most 3,900 bytes.
func send(message_name: String, content: Variant = null) -> bool:
	return _attempt(&"send", [message_name, JSON.stringify(content)])


## Simulates a bad link in later sessions. The times are seconds, and [param loss] is from 0 to 1.
func impair(latency: float, jitter: float, loss: float) -> bool:
	return _attempt(&"impair", [latency, jitter, loss])


## Sets whether [member status] reports on the player's bullet pool.
func watch_pool(on: bool) -> bool:
	return _attempt(&"watch_pool", [int(on)])


## Has a spectator sent what the player in that seat sees, or with -1 the whole arena.
func follow(seat: int) -> bool:
	return _attempt(&"follow", [seat])


## Returns this frame's players, enemies, pickups or entities. Each is the same object all its life.
func get_things(category: VolleyKind.Category) -> Array[VolleyThing]:
	var found: Array[VolleyThing] = []
	found.assign(_things_of(category).values())
	return found


## Returns a player by seat or another thing by id, or [code]null[/code] if it is not in this frame.
func get_thing(category: VolleyKind.Category, id: int) -> VolleyThing:
	return _things_of(category).get(id)


## Returns the local player's weapons, with the fields of [code]volley_weapon[/code] and a [VolleyKind] as [code]kind[/code].
func get_weapons() -> Array[Dictionary]:
	return _with_kinds(&"weapons", VolleyKind.Category.WEAPON)


## Returns the bullets, with the fields of [code]volley_bullet[/code] and a [VolleyKind] as [code]kind[/code].
## That is slow for thousands: [VolleyBullets] draws them without it.
func get_bullets() -> Array[Dictionary]:
	return _with_kinds(&"bullets", VolleyKind.Category.BULLET)


## Writes each bullet as the transform of a quad of size 1, and returns how many there are.
## [param meshes] has two for each kind: one for harmless bullets, then one for hostile ones.
func fill_meshes(meshes: Array[MultiMesh]) -> int:
	return _native.call(&"fill_meshes", meshes) if game else 0


## Receives, predicts, sends and emits the signals. The node calls it, unless its processing is off.
func update() -> void:
	_read_in_this_frame.clear()
	if not _native or not _native.call(&"update", Time.get_ticks_usec() / 1e6, state):
		return
	var events: Array = _native.call(&"events")
	var now: Dictionary = status
	var new_state: State = now.state
	var wanted_token: bool = _wants_token
	_wants_token = now.wants_token
	for event: Dictionary in events:
		_forget(event)
	if new_state != State.ENDED:
		_set_state(new_state)
	for event: Dictionary in events:
		_emit(event)
	if _wants_token and not wanted_token:
		token_wanted.emit()
	# A handler may have started another session.
	if state != State.ENDED and status.state == State.ENDED:
		_end()
		if _next_start.is_valid():
			var start: Callable = _next_start
			start.call()


func _attempt(method: StringName, arguments: Array) -> bool:
	var failure: String = _native.callv(method, arguments) if _native else _NO_LIBRARY
	if failure:
		# The library names its C functions.
		failure = failure.replace("volley_join", "join").replace("volley_connect", "connect_with_token")
		push_error("Volley: cannot %s: %s" % [method, failure])
	return failure.is_empty()


func _start(method: StringName, arguments: Array) -> bool:
	if _is_ending:
		_next_start = _start.bind(method, arguments)
		return true
	# A session that was just left has yet to say so. This start then wins over its handlers'.
	if state != State.IDLE and state != State.ENDED and status.state == State.ENDED:
		_end()
	if not _attempt(method, arguments):
		return false
	game = null
	values.clear()
	_things.clear()
	_set_state(State.CONNECTING)
	return true


func _set_state(new_state: State) -> void:
	if new_state != state:
		state = new_state
		state_changed.emit(state)


func _end() -> void:
	var ending: Ending = status.ending
	var reason: String = status.reason
	if ending != Ending.LEFT and ending != Ending.MATCH_OVER:
		push_error("Volley: the session has ended: %s" % reason)
	_is_ending = true
	_next_start = Callable()
	_set_state(State.ENDED)
	ended.emit(ending, reason)
	_is_ending = false


# Drops what the event makes void, before any handler can read it.
func _forget(event: Dictionary) -> void:
	match event.type:
		_Event.LEVEL:
			game = VolleyGame.new(_native)
			_things.clear()
			values.clear()
			for entry: Dictionary in _native.call(&"values"):
				values[entry.name] = _parse(entry)
		_Event.JOINED, _Event.LEFT:
			var players: Dictionary = _things.get(VolleyKind.Category.PLAYER, {})
			players.erase(event.seat)
		_Event.VALUE:
			values[event.name] = _parse(event)
			if values[event.name] == null:
				values.erase(event.name)


func _emit(event: Dictionary) -> void:
	if not game:
		return
	var x: float = event.x
	var y: float = event.y
	var at: Vector2 = Vector2(x, y)
	var kind: int = event.kind
	match event.type:
		_Event.LEVEL:
			level_started.emit(game)
		_Event.JOINED:
			joined.emit(event.seat, event.name)
		_Event.LEFT:
			left.emit(event.seat)
		_Event.HIT:
			hit.emit(VolleyHit.new(event, game))
		_Event.DEATH:
			death.emit(VolleyHit.new(event, game))
		_Event.BEAM:
			var to_x: float = event.to_x
			var to_y: float = event.to_y
			beam.emit(game.get_kind(VolleyKind.Category.BULLET, kind), at, Vector2(to_x, to_y))
		_Event.BLAST:
			blast.emit(game.get_kind(VolleyKind.Category.BULLET, kind), at, event.radius)
		_Event.SHOT:
			shot.emit(game.get_kind(VolleyKind.Category.WEAPON, kind), at)
		_Event.SHOT_REFUSED:
			shot_refused.emit(game.get_kind(VolleyKind.Category.WEAPON, kind), event.reason)
		_Event.MESSAGE:
			message.emit(event.name, _parse(event))
		_Event.VALUE:
			value.emit(event.name, _parse(event))
		_Event.RESULT:
			result.emit(_parse(event))


func _parse(record: Dictionary) -> Variant:
	var json: String = record.json
	return JSON.parse_string(json)


# A category is read only in the frames in which something asks for it.
func _things_of(category: VolleyKind.Category) -> Dictionary:
	if game and category in _LISTS and category not in _read_in_this_frame:
		_read_in_this_frame.append(category)
		var known: Dictionary = _things.get(category, {})
		var present: Dictionary[int, VolleyThing] = {}
		for record: Dictionary in _native.call(_LISTS[category]):
			var id: int = record.seat if category == VolleyKind.Category.PLAYER else record.id
			var thing: VolleyThing = known[id] if id in known else VolleyThing.new(category, id)
			thing._read(record, game)
			thing.fields = _native.call(&"fields", category, id)
			present[id] = thing
		_things[category] = present
	return _things.get(category, {})


func _with_kinds(list: StringName, category: VolleyKind.Category) -> Array[Dictionary]:
	var records: Array[Dictionary] = []
	if game:
		for record: Dictionary in _native.call(list):
			var kind: int = record.kind
			record.kind = game.get_kind(category, kind)
			records.append(record)
	return records
