class_name VolleySpawner
extends VolleyView
## Keeps one scene instance for each living player, enemy, pickup and entity in view.
##
## It sets the instance's position and rotation, and each variable of its script that is named as a
## replicated field. Instances are pooled. As a life begins, those variables are back at the scene's
## values, and the instance's [code]_volley_spawn(thing: VolleyThing)[/code] is called, if it has one:
## reset there whatever else the last life has changed. [code]_volley_despawn()[/code] is called as it ends.
## Never free an instance yourself.

## An instance has begun a life.
signal spawned(instance: Node2D, thing: VolleyThing)
## An instance is about to go back to its pool.
signal despawned(instance: Node2D, thing: VolleyThing)

const _CATEGORIES: Dictionary[VolleyKind.Category, String] = {
	VolleyKind.Category.ENTITY: "entity",
	VolleyKind.Category.PICKUP: "pickup",
	VolleyKind.Category.ENEMY: "enemy",
	VolleyKind.Category.PLAYER: "player",
}

## Scenes whose root is a Node2D. For the enemy [code]rat[/code] it takes the first of the keys
## [code]enemy/rat[/code], [code]rat[/code] and [code]enemy[/code]. The other categories are [code]pickup[/code],
## [code]entity[/code] and [code]player[/code], whose kinds are the classes. An empty scene shows nothing.
@export var scenes: Dictionary[String, PackedScene] = {}
## Whether instances are turned to where their thing faces.
@export var rotates: bool = true

var _lives: Dictionary[VolleyThing, _Life] = {}
var _pools: Dictionary[String, _Pool] = {}


class _Pool:
	var scene: PackedScene
	var parked: Array[Node2D] = []
	# The script's variables, with the values that the scene gives them.
	var defaults: Dictionary[String, Variant] = {}

	func make() -> Node2D:
		var made: Node = scene.instantiate()
		if made is not Node2D:
			push_error("Volley: the root of %s must be a Node2D" % scene.resource_path)
			scene = null
			made.free()
			return null
		# Or it would take after a client above it, which never pauses.
		if made.process_mode == Node.PROCESS_MODE_INHERIT:
			made.process_mode = Node.PROCESS_MODE_PAUSABLE
		for property: Dictionary in made.get_property_list():
			var property_name: String = property.name
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
				defaults[property_name] = made.get(property_name)
		return made


class _Life:
	var instance: Node2D
	var pool: _Pool
	var kind: VolleyKind
	var deaths: int
	var fields: Dictionary = {}
	var is_present: bool


func _process(_delta: float) -> void:
	var born: Array[VolleyThing] = []
	for category: VolleyKind.Category in _CATEGORIES.keys() if get_game() else []:
		for thing: VolleyThing in client.get_things(category):
			if category == VolleyKind.Category.PLAYER and (thing.health == 0 or not thing.has(VolleyThing.Flag.IN_VIEW)):
				continue
			var life: _Life = _lives.get(thing)
			if life and life.kind == thing.kind and life.deaths == thing.deaths:
				life.is_present = true
				_follow(life, thing)
			else:
				born.append(thing)
	for thing: VolleyThing in _lives.keys():
		if _lives[thing].is_present:
			_lives[thing].is_present = false
		else:
			_despawn(thing)
	for thing: VolleyThing in born:
		_spawn(thing)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for pool: _Pool in _pools.values():
			for instance: Node2D in pool.parked:
				instance.free()


## Returns the instance that shows a thing, or [code]null[/code].
func get_instance(thing: VolleyThing) -> Node2D:
	return _lives[thing].instance if thing in _lives else null


func _pool_for(thing: VolleyThing) -> _Pool:
	var category: String = _CATEGORIES[thing.category]
	var key: String = category + "/" + thing.kind.name
	if key not in _pools:
		_pools[key] = _Pool.new()
		for candidate: String in [key, thing.kind.name, category]:
			if candidate in scenes:
				_pools[key].scene = scenes[candidate]
				return _pools[key]
		push_error('Volley: %s has no scene for "%s"; add that key to its scenes, or "%s"' % [name, key, category])
	return _pools[key]


func _spawn(thing: VolleyThing) -> void:
	var life: _Life = _Life.new()
	life.pool = _pool_for(thing)
	life.kind = thing.kind
	life.deaths = thing.deaths
	_lives[thing] = life
	if life.pool.scene:
		life.instance = life.pool.parked.pop_back() if life.pool.parked else life.pool.make()
	if not life.instance:
		return
	# First, so that a field's setter finds the instance ready.
	add_child(life.instance)
	_follow(life, thing)
	life.instance.reset_physics_interpolation()
	if life.instance.has_method(&"_volley_spawn"):
		life.instance.call(&"_volley_spawn", thing)
	spawned.emit(life.instance, thing)


func _follow(life: _Life, thing: VolleyThing) -> void:
	if not is_instance_valid(life.instance):
		return
	life.instance.position = thing.position
	if rotates:
		life.instance.rotation = thing.angle
	if thing.fields == life.fields:
		return
	for field: String in thing.fields:
		if field in life.pool.defaults and thing.fields[field] != life.fields.get(field):
			life.instance.set(field, thing.fields[field])
	life.fields = thing.fields


func _despawn(thing: VolleyThing) -> void:
	var life: _Life = _lives[thing]
	_lives.erase(thing)
	if not is_instance_valid(life.instance):
		return
	despawned.emit(life.instance, thing)
	if life.instance.has_method(&"_volley_despawn"):
		life.instance.call(&"_volley_despawn")
	if life.instance.is_queued_for_deletion():
		return
	for field: String in life.fields:
		if field in life.pool.defaults:
			life.instance.set(field, life.pool.defaults[field])
	remove_child(life.instance)
	life.pool.parked.append(life.instance)
