extends "scenario.gd"


func run() -> void:
	var bullets: VolleyBullets = VolleyBullets.new()
	client.add_child(bullets)
	client.room = "watched"
	client.spectator = true
	client.join()
	await next("joined")
	expect(client.game.is_spectator)
	expect(client.me, null)
	expect(client.follow(0))
	await until("the player's bullets", func() -> bool: return bullets.count > 0)
	expect(client.get_things(VolleyKind.Category.PLAYER).size(), 1)
