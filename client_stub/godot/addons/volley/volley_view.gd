class_name VolleyView
extends Node2D
## The base of the nodes that follow a [VolleyClient]. Their own coordinates are the arena's.

## The client to follow. If it is not set, the nearest one above this node.
@export var client: VolleyClient


func _ready() -> void:
	var ancestor: Node = get_parent()
	while not client and ancestor:
		client = ancestor as VolleyClient
		ancestor = ancestor.get_parent()
	if not client:
		push_error("Volley: %s has no client; set one, or put it below a VolleyClient" % name)


## Returns the level that is being played, or [code]null[/code].
func get_game() -> VolleyGame:
	return client.game if is_instance_valid(client) and client.state != VolleyClient.State.ENDED else null
