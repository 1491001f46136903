extends SceneTree
## What the scenarios share. Each ends by printing "passed", which a failed check prevents.

var client: VolleyClient = VolleyClient.new()
var _heard: Dictionary[String, Array] = {}
var _has_failed: bool = false


func _initialize() -> void:
	client.url = OS.get_cmdline_user_args()[0]
	client.player_name = "Åsa"
	var script: Script = client.get_script()
	for described: Dictionary in script.get_script_signal_list():
		var signal_name: String = described.name
		_heard[signal_name] = []
		client.connect(signal_name, func(...arguments: Array) -> void: _heard[signal_name].append(arguments))
	root.add_child(client)
	await process_frame
	await call(&"run")
	await process_frame
	if not _has_failed:
		print("passed")
	quit(int(_has_failed))


func expect(actual: Variant, expected: Variant = true) -> void:
	if str(actual) != str(expected):
		_has_failed = true
		push_error("expected %s, got %s" % [expected, actual])


func until(what: String, condition: Callable) -> void:
	var deadline: int = Time.get_ticks_msec() + 30_000
	while not _has_failed and not condition.call():
		if Time.get_ticks_msec() > deadline:
			expect("nothing", what)
		await process_frame


## Returns the arguments of the oldest such signal that has not been returned yet.
func next(signal_name: String) -> Array:
	await until(signal_name, func() -> bool: return not _heard[signal_name].is_empty())
	return _heard[signal_name].pop_front() if _heard[signal_name] else []


func forget_signals() -> void:
	for heard: Array in _heard.values():
		heard.clear()
