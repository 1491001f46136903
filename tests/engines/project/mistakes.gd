extends "scenario.gd"


func run() -> void:
	var bullets: VolleyBullets = VolleyBullets.new()
	root.add_child(bullets)
	expect([client.send("early"), client.get_weapons(), client.fill_meshes([])], [false, [], 0])
	expect(client.get_things(VolleyKind.Category.ENEMY), [])
	if client.join():
		await next("ended")
	expect(client.connect_with_token("nonsense"), false)
