extends "scenario.gd"


func run() -> void:
	client.connect_with_token(OS.get_cmdline_user_args()[1])
	await next("joined")
	OS.delay_msec(7000)
	await next("token_wanted")
	client.renew_token(OS.get_cmdline_user_args()[2])
	await until("the seat", func() -> bool: return client.state == VolleyClient.State.PLAYING)
	client.leave()
	expect(client.join())
	expect((await next("ended"))[0], VolleyClient.Ending.LEFT)
