class_name VolleyHit
extends RefCounted
## Who was hurt or has died, and by what.

## Of the victim.
var category: VolleyKind.Category
## The victim's [member VolleyThing.id].
var id: int
## Of the victim. [code]null[/code] for a player.
var kind: VolleyKind
## Where the victim was.
var position: Vector2
## The damage.
var amount: int
## The kind of bullet, or [code]null[/code] for a touch or a script's damage.
var bullet: VolleyKind
## The player who gets the credit, or -1.
var by_seat: int
## Of the attacker. [code]NONE[/code] if there is none.
var by_category: VolleyKind.Category
## Of an attacker that is no player, while it exists.
var by_id: int
## Of an attacker that is no player, or else [code]null[/code].
var by_kind: VolleyKind


func _init(event: Dictionary, game: VolleyGame) -> void:
	category = event.category
	id = event.seat if category == VolleyKind.Category.PLAYER else event.id
	position.x = event.x
	position.y = event.y
	amount = event.amount
	by_seat = event.by_seat
	by_category = event.by_category
	by_id = event.by_id
	var own_kind: int = -1 if category == VolleyKind.Category.PLAYER else event.kind
	var other_kind: int = -1 if by_category == VolleyKind.Category.PLAYER else event.by_kind
	var bullet_kind: int = event.bullet
	kind = game.get_kind(category, own_kind)
	by_kind = game.get_kind(by_category, other_kind)
	bullet = game.get_kind(VolleyKind.Category.BULLET, bullet_kind)
