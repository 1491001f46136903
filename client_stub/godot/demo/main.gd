extends Node2D
## Plays the bundled game `dungeon`. After `--`, the command line may give the server's URL.

const KEYS: Dictionary[String, Key] = {"reload": KEY_R, "switch": KEY_Q, "use": KEY_E, "bomb": KEY_F}

var _news: String = "WASD moves, the mouse fires, Space dashes. Q switches, R reloads, E buys, F bombs."

@onready var _client: VolleyClient = $Client
@onready var _spawner: VolleySpawner = $Client/Spawner
@onready var _camera: Camera2D = $Camera
@onready var _hud: Label = $Overlay/Hud


func _ready() -> void:
	for action: String in KEYS:
		var key: InputEventKey = InputEventKey.new()
		key.physical_keycode = KEYS[action]
		InputMap.add_action(action)
		InputMap.action_add_event(action, key)
	_client.level_started.connect(queue_redraw.unbind(1))
	_client.message.connect(func(_name: String, text: Variant) -> void: _news = str(text))
	_client.ended.connect(func(_ending: int, reason: String) -> void: _news += "\n%s. Enter plays again." % reason)
	_client.hit.connect(_on_hit)
	_client.beam.connect(_on_beam)
	if OS.get_cmdline_user_args():
		_client.url = OS.get_cmdline_user_args()[0]
	_client.join()


func _process(_delta: float) -> void:
	_hud.text = _news
	if _client.state == VolleyClient.State.ENDED and Input.is_action_just_pressed(&"ui_accept"):
		_news = ""
		_client.join()
	if _client.me:
		_camera.position = _client.me.position
		_hud.text += "\nHealth %d    Gold %d" % [_client.me.health, _client.me.fields.get("gold", 0)]
	for weapon: Dictionary in _client.get_weapons():
		if weapon.is_selected and weapon.kind.magazine:
			_hud.text += "    %s %d" % [weapon.kind.name, weapon.ammo]


func _draw() -> void:
	if _client.game:
		draw_rect(Rect2(Vector2.ZERO, _client.game.size), Color("1c1b26"))
		for pit: Rect2 in _client.game.low_walls:
			draw_rect(pit, Color.BLACK)
		for wall: Rect2 in _client.game.walls:
			draw_rect(wall, Color("55526e"))


func _on_hit(what: VolleyHit) -> void:
	var figure: Node2D = _spawner.get_instance(_client.get_thing(what.category, what.id))
	if figure:
		figure.call(&"flash")


func _on_beam(_kind: VolleyKind, from: Vector2, to: Vector2) -> void:
	var line: Line2D = Line2D.new()
	line.points = [from, to]
	line.width = 3
	add_child(line)
	line.create_tween().tween_property(line, "modulate:a", 0, 0.15).finished.connect(line.queue_free)
