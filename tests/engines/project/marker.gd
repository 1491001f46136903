extends Node2D

var label: String = "none"
var secret: float = -1.0
var lives: int = 0


func _volley_spawn(_thing: VolleyThing) -> void:
	lives += 1
