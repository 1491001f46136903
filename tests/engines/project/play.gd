extends "scenario.gd"

var spawner: VolleySpawner = VolleySpawner.new()
var bullets: VolleyBullets = VolleyBullets.new()


func run() -> void:
	spawner.name = "Spawner"
	spawner.scenes = {"target": preload("marker.tscn"), "player": preload("marker.tscn")}
	for node: Node in [spawner, bullets, VolleyInput.new()]:
		client.add_child(node)
	client.join()
	var game: VolleyGame = (await next("level_started"))[0]
	expect([game.name, game.size, game.walls], ["range", Vector2(1024, 768), [Rect2(900, 0, 20, 100)]])
	expect(await next("joined"), [0, "Åsa"])
	await move_and_fire()
	await talk()
	await pool_instances()
	await reconnect()

	client.send("finish", {"won": true})
	expect(await next("result"), [{"won": true}])
	expect((await next("ended"))[0], VolleyClient.Ending.MATCH_OVER)

	# The parked instance and the living ones go with the node.
	client.join()
	await next("level_started")
	Input.action_press(&"fire")
	await until("bullets", func() -> bool: return bullets.count > 3)
	expect(spawner.get_instance(client.me).process_mode, Node.PROCESS_MODE_PAUSABLE)
	client.free()
	expect(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0.0)


func move_and_fire() -> void:
	await until("a player", func() -> bool: return spawner.get_instance(client.me) != null)
	var start: Vector2 = client.me.position
	var action: StringName = &"move_right" if start.x < 512 else &"move_left"
	Input.action_press(action)
	await until("a move", func() -> bool: return absf(client.me.position.x - start.x) > 60)
	Input.action_release(action)
	expect(spawner.get_instance(client.me).position, client.me.position)

	Input.action_press(&"fire")
	expect((await next("shot"))[0].name, "gun")
	expect((await next("shot_refused"))[1], VolleyClient.Refusal.CAP)
	Input.action_release(&"fire")
	var listed: Array[Dictionary] = client.get_bullets()
	var place: int = client.game.get_kinds(VolleyKind.Category.BULLET).find(listed[0].kind)
	var mesh: MultiMesh = bullets.get_multimesh(place, false)
	expect([mesh.visible_instance_count, bullets.count], [listed.size(), listed.size()])
	var first: PackedFloat32Array = mesh.buffer
	var drawn: Transform2D = Transform2D(Vector2(first[0], first[4]), Vector2(first[1], first[5]), Vector2(first[3], first[7]))
	expect(listed.any(is_drawn_by.bind(drawn)))

	InputMap.add_action(&"wave")
	Input.action_press(&"wave")
	await until("a field", func() -> bool: return client.me.fields.mood == "glad")
	await until("no bullets", func() -> bool: return mesh.visible_instance_count == 0)


func is_drawn_by(bullet: Dictionary, drawn: Transform2D) -> bool:
	var angle: float = bullet.angle
	var wanted: Transform2D = Transform2D(angle, Vector2(8, 8), 0, drawn.origin)
	var is_turned: bool = wanted.x.distance_to(drawn.x) + wanted.y.distance_to(drawn.y) < 0.01
	return is_turned and drawn.origin.x == bullet.x and drawn.origin.y == bullet.y


func talk() -> void:
	client.send("echo", {"text": "héllo"})
	expect(await next("message"), ["echo", {"text": "héllo"}])
	client.send("publish", 3)
	expect([await next("value"), client.values], [["score", 3.0], {"score": 3.0}])
	client.send("add_bot")
	expect(await next("joined"), [1, "Robin"])
	expect(client.get_thing(VolleyKind.Category.PLAYER, 1).has(VolleyThing.Flag.BOT))
	client.send("remove_bot")
	expect(await next("left"), [1])
	client.send("launch", "ray")
	var beam: Array = await next("beam")
	var from: Vector2 = beam[1]
	expect([beam[0].name, client.me.position.distance_squared_to(from) < 1], ["ray", true])
	Input.action_press(&"alt_fire")
	var sweep: int = client.game.get_kinds(VolleyKind.Category.BULLET).find_custom(func(kind: VolleyKind) -> bool: return kind.name == "sweep")
	await until("a cone", func() -> bool: return bullets.get_multimesh(sweep, false).visible_instance_count == 1)
	var cone: PackedFloat32Array = bullets.get_multimesh(sweep, false).buffer
	expect([roundi(Vector2(cone[0], cone[4]).length()), roundi(Vector2(cone[1], cone[5]).length())], [150, 200])
	Input.action_release(&"alt_fire")
	client.send("launch", "shell")
	expect((await next("blast"))[2], 50.0)


func pool_instances() -> void:
	client.send("gem")
	var first: Node2D = await spawn_target("mine")
	expect([first.get(&"label"), first.get(&"secret"), first.position], ["mine", 7.0, client.me.position])
	client.send("hurt", 10)
	var hit: VolleyHit = (await next("hit"))[0]
	expect([hit.kind.name, hit.amount, hit.by_seat], ["target", 10, 0])
	await kill_target(first)
	var second: Node2D = await spawn_target("theirs")
	expect([second == first, second.get(&"lives"), second.get(&"label"), second.get(&"secret")], [true, 2, "theirs", -1.0])
	await kill_target(second)


func spawn_target(label: String) -> Node2D:
	client.send("target", label)
	await until("a target", func() -> bool: return not client.get_things(VolleyKind.Category.ENTITY).is_empty())
	return spawner.get_instance(client.get_things(VolleyKind.Category.ENTITY)[0])


func kill_target(instance: Node2D) -> void:
	client.send("hurt", 30)
	expect((await next("death"))[0].kind.name, "target")
	await until("a despawn", func() -> bool: return not instance.is_inside_tree())


func reconnect() -> void:
	forget_signals()
	OS.delay_msec(7000)
	expect(await next("state_changed"), [VolleyClient.State.RECONNECTING])
	expect(await next("state_changed"), [VolleyClient.State.PLAYING])
	await next("level_started")
	await until("the player", func() -> bool: return spawner.get_instance(client.me) != null)
	expect([client.status.reconnections, client.me.seat, client.me.fields.mood], [1, 0, "glad"])
