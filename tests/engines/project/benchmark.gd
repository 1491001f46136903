extends "scenario.gd"

const FRAMES: int = 900


func run() -> void:
	var bullets: VolleyBullets = VolleyBullets.new()
	client.add_child(bullets)
	client.set_process(false)
	bullets.set_process(false)
	client.join()
	var microseconds: int = 0
	var count: int = 0
	for frame: int in range(-8 * 60, FRAMES):
		await process_frame
		client.set_input(Vector2.ZERO, 0.0, 1)
		var start: int = Time.get_ticks_usec()
		client.update()
		bullets.refresh()
		if frame >= 0:
			microseconds += Time.get_ticks_usec() - start
			count += bullets.count
	print("%.3f ms a frame for %d bullets" % [microseconds / 1000.0 / FRAMES, count / float(FRAMES)])
