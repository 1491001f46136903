class_name VolleyKind
extends RefCounted
## A kind of enemy, bullet, weapon or other thing, as the game defines it.

## What a kind is a kind of. Those of [code]PLAYER[/code] are the teams, and a player's own is a [code]CLASS[/code].
enum Category { NONE, PLAYER, ENEMY, PICKUP, BULLET, WEAPON, ENTITY, CLASS, BUTTON }

## As in [code]game.toml[/code].
var name: String
## Of a circle.
var radius: float
## Of a box. Zero for a circle.
var size: Vector2
## When full. 0 if it cannot be hit.
var health: int
## Of a bullet, in seconds.
var lifetime: float
## Of a weapon. 0 if it needs no ammunition.
var magazine: int
## The bit that fires a weapon, or a button's own.
var button: int
## The game's constant data for clients.
var data: Dictionary


func _init(record: Dictionary) -> void:
	name = record.name
	radius = record.radius
	size.x = record.width
	size.y = record.height
	health = record.health
	lifetime = record.lifetime
	magazine = record.magazine
	button = record.button
	var json: String = record.data
	data = JSON.parse_string(json) if json else {}
