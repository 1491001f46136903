class_name VolleyThing
extends RefCounted
## A player, an enemy, a pickup or another entity, as it should be drawn in this frame.

## The bits of [member flags]. A player without [code]IN_VIEW[/code] has no position.
enum Flag {
	OWN = 1, HOSTILE = 2, IN_VIEW = 8, INVULNERABLE = 16, DASHING = 32, BLOCKS_BODIES = 64,
	BLOCKS_BULLETS = 128, SENSOR = 256, BOT = 512,
}

## Which of the four it is.
var category: VolleyKind.Category
## A player's seat, or what the server's scripts get from [code]get_net_id[/code].
var id: int
## For a player, their class.
var kind: VolleyKind
## Its centre.
var position: Vector2
## Where it faces.
var angle: float
## Of a circle.
var radius: float
## Of an upright box. Zero for a circle.
var size: Vector2
## 0 for a dead player, and for a thing that cannot be hit.
var health: int
## What [member health] is when full.
var full_health: int
## A player's seat, that of a thing's owner, or -1.
var seat: int
## An index into the kinds of [code]PLAYER[/code], if the game has teams.
var team: int
## See [enum Flag].
var flags: int
## A player's name. It is text from another user: keep it out of BBCode.
var name: String
## Of a player.
var kills: int
## Of a player.
var deaths: int
## The replicated fields, by name. Each is a bool, a float or a String.
var fields: Dictionary


func _init(its_category: VolleyKind.Category, its_id: int) -> void:
	category = its_category
	id = its_id


## Whether it has that flag.
func has(flag: Flag) -> bool:
	return flags & flag != 0


func _read(record: Dictionary, game: VolleyGame) -> void:
	position.x = record.x
	position.y = record.y
	angle = record.angle
	radius = record.radius
	health = record.health
	seat = record.seat
	team = record.team
	flags = record.flags
	if category == VolleyKind.Category.PLAYER:
		var player_class: int = record.player_class
		kind = game.get_kind(VolleyKind.Category.CLASS, player_class)
		full_health = record.full_health
		name = record.name
		kills = record.kills
		deaths = record.deaths
	else:
		var index: int = record.kind
		kind = game.get_kind(category, index)
		full_health = kind.health
		size.x = record.width
		size.y = record.height
