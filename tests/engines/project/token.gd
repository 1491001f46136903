extends "scenario.gd"


func run() -> void:
	client.connect_with_token(OS.get_cmdline_user_args()[1])
	await next("joined")
	OS.delay_msec(7000)
	await next("token_wanted")
	client.renew_token(OS.get_cmdline_user_args()[2])
	await until("the seat", func() -> bool: return client.state == VolleyClient.State.PLAYING)

	# A start of the game's own wins over that of a handler, which waits for the other handlers.
	client.ended.connect(client.join.unbind(2))
	forget_signals()
	client.leave()
	expect(client.join())
	expect((await next("ended"))[0], VolleyClient.Ending.LEFT)
	await next("level_started")
	forget_signals()
	client.send("finish")
	await next("level_started")
	for state: VolleyClient.State in [client.State.ENDED, client.State.CONNECTING, client.State.PLAYING]:
		expect(await next("state_changed"), [state])
