extends "scenario.gd"


func run() -> void:
	var script: GDScript = load("res://manual.gd")
	var main: Node2D = script.new()
	root.add_child(main)
	var own: VolleyClient = main.get(&"client")
	await until("two players", func() -> bool: return own.me and own.get_things(VolleyKind.Category.PLAYER).size() == 2)
	var start: Vector2 = own.me.position
	Input.action_press(&"move_down" if start.y < own.game.size.y / 2 else &"move_up")
	Input.action_press(&"fire")
	await until("a move", func() -> bool: return absf(own.me.position.y - start.y) > 60)
	await until("a bullet", func() -> bool: return own.get_bullets().any(is_confirmed_own))


func is_confirmed_own(bullet: Dictionary) -> bool:
	return bullet.flags & 5 == 1
