extends Node2D
## Any one thing in the dungeon.

# The spawner sets these from the replicated fields of the same names.
var label: String = ""
var active: bool = true
var mood: String = "calm"

var _thing: VolleyThing
var _art: Texture2D
var _flash: float


func _volley_spawn(thing: VolleyThing) -> void:
	_thing = thing
	_art = load("res://art/%s.svg" % thing.kind.name)
	_flash = 0.0


func flash() -> void:
	_flash = 0.1


func _process(delta: float) -> void:
	_flash -= delta
	modulate = Color(3, 3, 3) if _flash > 0 else Color.RED if mood == "furious" else Color(1, 1, 1, 1.0 if active else 0.35)
	queue_redraw()


func _draw() -> void:
	var size: Vector2 = _thing.size if _thing.size else Vector2.ONE * 2 * _thing.radius
	var font: Font = ThemeDB.fallback_font
	draw_string(font, Vector2(-80, size.y / 2 + 16), label + _thing.name, HORIZONTAL_ALIGNMENT_CENTER, 160, 13)
	if _thing.health < _thing.full_health:
		draw_rect(Rect2(-size.x / 2, -size.y / 2 - 8, size.x * _thing.health / _thing.full_health, 4), Color.LIME_GREEN)
	draw_set_transform(Vector2.ZERO, _thing.angle)
	draw_texture_rect(_art, Rect2(-size / 2, size), false)
