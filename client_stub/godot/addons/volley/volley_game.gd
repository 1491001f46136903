class_name VolleyGame
extends RefCounted
## What stays the same during a level: its size, walls, kinds and buttons.

## The game's name.
var name: String
## The level's name.
var level: String
## The room's name.
var room: String
## The local player's seat. A spectator's is one that no player has.
var own_seat: int
## Whether this client only watches.
var is_spectator: bool
## How many players the room can hold.
var seats: int
## The arena's size. It starts at the origin.
var size: Vector2
## The area around the player that the server tells of. Zero if it is unlimited.
var view: Vector2
## These stop bodies, bullets and sight.
var walls: Array[Rect2]
## These stop only bodies.
var low_walls: Array[Rect2]
## Each button's bit for [method VolleyClient.set_input], by name, such as [code]"fire"[/code].
var buttons: Dictionary[String, int]

var _kinds: Array[Array] = [[]]


func _init(native: RefCounted) -> void:
	var record: Dictionary = native.call(&"game")
	name = record.name
	level = record.level
	room = record.room
	own_seat = record.own_seat
	is_spectator = record.is_spectator
	seats = record.seats
	size.x = record.width
	size.y = record.height
	view.x = record.view_width
	view.y = record.view_height
	walls = _read_boxes(native, &"walls")
	low_walls = _read_boxes(native, &"low_walls")
	for category: int in range(1, VolleyKind.Category.size()):
		var kinds: Array[VolleyKind] = []
		for kind: Dictionary in native.call(&"kinds", category):
			kinds.append(VolleyKind.new(kind))
		_kinds.append(kinds)
	for button: VolleyKind in get_kinds(VolleyKind.Category.BUTTON):
		buttons[button.name] = button.button


## Returns all kinds of a category, in the server's order.
func get_kinds(category: VolleyKind.Category) -> Array[VolleyKind]:
	var kinds: Array[VolleyKind] = []
	kinds.assign(_kinds[category])
	return kinds


## Returns one of them, or [code]null[/code] if there is none at [param index].
func get_kind(category: VolleyKind.Category, index: int) -> VolleyKind:
	return _kinds[category][index] if index >= 0 and index < _kinds[category].size() else null


static func _read_boxes(native: RefCounted, list: StringName) -> Array[Rect2]:
	var boxes: Array[Rect2] = []
	for record: Dictionary in native.call(list):
		var box: Rect2
		box.position.x = record.x
		box.position.y = record.y
		box.size.x = record.width
		box.size.y = record.height
		boxes.append(box)
	return boxes
