extends SceneTree
## Walks the demo's player eastward, and saves a picture of the first fight.


func _initialize() -> void:
	var main: Node = (load("res://main.tscn") as PackedScene).instantiate()
	root.add_child(main)
	var client: VolleyClient = main.get_node("Client")
	var bullets: VolleyBullets = main.get_node("Client/Bullets")
	while client.get_things(VolleyKind.Category.ENEMY).size() < 4 or bullets.count < 5:
		await process_frame
		if client.me:
			var way: Vector2 = (Vector2(620, 272) - client.me.position).limit_length(20) / 20
			Input.action_press(&"move_right", maxf(way.x, 0))
			Input.action_press(&"move_down", maxf(way.y, 0))
			Input.action_press(&"move_up", maxf(-way.y, 0))
			Input.action_press(&"aim_right")
			Input.action_press(&"fire")
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[1]))
