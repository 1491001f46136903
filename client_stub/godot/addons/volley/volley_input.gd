class_name VolleyInput
extends VolleyView
## Gives the client its input in each frame, from the project's actions.
##
## It moves by [code]move_left[/code], [code]move_right[/code], [code]move_up[/code] and [code]move_down[/code].
## It aims at the mouse, or by the four [code]aim_[/code] actions while they were used last. Each of the
## game's buttons is the action of its name, such as [code]fire[/code], [code]alt_fire[/code] or [code]dash[/code].
## [br][br]Where the project lacks one of those that are named here, it is added: WASD or the left stick,
## the right stick, the mouse's buttons or the triggers, and Space or A.

const _AXES: Dictionary[StringName, Vector2i] = {
	&"move_left": Vector2i(JOY_AXIS_LEFT_X, -1), &"move_right": Vector2i(JOY_AXIS_LEFT_X, 1),
	&"move_up": Vector2i(JOY_AXIS_LEFT_Y, -1), &"move_down": Vector2i(JOY_AXIS_LEFT_Y, 1),
	&"aim_left": Vector2i(JOY_AXIS_RIGHT_X, -1), &"aim_right": Vector2i(JOY_AXIS_RIGHT_X, 1),
	&"aim_up": Vector2i(JOY_AXIS_RIGHT_Y, -1), &"aim_down": Vector2i(JOY_AXIS_RIGHT_Y, 1),
	&"fire": Vector2i(JOY_AXIS_TRIGGER_RIGHT, 1), &"alt_fire": Vector2i(JOY_AXIS_TRIGGER_LEFT, 1),
}
const _KEYS: Dictionary[StringName, Key] = {
	&"move_left": KEY_A, &"move_right": KEY_D, &"move_up": KEY_W, &"move_down": KEY_S, &"dash": KEY_SPACE,
}
const _MOUSE: Dictionary[StringName, MouseButton] = {&"fire": MOUSE_BUTTON_LEFT, &"alt_fire": MOUSE_BUTTON_RIGHT}

## While it is off or the tree is paused, the player stands still, as for a menu.
@export var enabled: bool = true

var _aim: float = 0.0
var _aims_with_mouse: bool = true


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	# Before the client, so that the input is of this frame.
	process_priority = -101
	for action: StringName in _AXES.keys() + [&"dash"]:
		if not InputMap.has_action(action):
			_add_action(action)


func _exit_tree() -> void:
	if get_game():
		client.set_input(Vector2.ZERO, _aim)


func _input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_aims_with_mouse = true


func _process(_delta: float) -> void:
	var game: VolleyGame = get_game()
	if not game or not client.me:
		return
	if not enabled or get_tree().paused:
		client.set_input(Vector2.ZERO, _aim)
		return
	var distance: float = 0.0
	var stick: Vector2 = Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down")
	if stick:
		_aims_with_mouse = false
		_aim = stick.angle()
	elif _aims_with_mouse:
		var offset: Vector2 = get_local_mouse_position() - client.me.position
		_aim = offset.angle()
		distance = offset.length()
	var buttons: int = 0
	for button: String in game.buttons:
		# A tap may begin and end within one frame.
		if InputMap.has_action(button) and (Input.is_action_pressed(button) or Input.is_action_just_pressed(button)):
			buttons |= game.buttons[button]
	client.set_input(Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down"), _aim, buttons, distance)


static func _add_action(action: StringName) -> void:
	InputMap.add_action(action, 0.2)
	if action in _KEYS:
		var key: InputEventKey = InputEventKey.new()
		key.physical_keycode = _KEYS[action]
		InputMap.action_add_event(action, key)
	if action in _MOUSE:
		var click: InputEventMouseButton = InputEventMouseButton.new()
		click.button_index = _MOUSE[action]
		InputMap.action_add_event(action, click)
	if action in _AXES:
		var motion: InputEventJoypadMotion = InputEventJoypadMotion.new()
		motion.axis = _AXES[action].x as JoyAxis
		motion.axis_value = _AXES[action].y
		InputMap.action_add_event(action, motion)
	else:
		var press: InputEventJoypadButton = InputEventJoypadButton.new()
		press.button_index = JOY_BUTTON_A
		InputMap.action_add_event(action, press)
