class_name VolleyBullets
extends VolleyView
## Draws all bullets, with two draw calls for each kind.
##
## A texture points to the right, and is stretched over its bullet: a circle, the whole of an
## orbiting sword, or the box around a cone. Give a cone a texture of its shape.

## By the name of the kind of bullet. A kind without one is a disc. It is read as a level starts.
@export var textures: Dictionary[String, Texture2D] = {}
## How much larger a texture is drawn than its bullet, for a glow. It is read as a level starts.
@export var texture_scale: float = 1.0
## Tints the bullets that cannot hurt the local player.
@export var harmless_color: Color = Color.WHITE:
	set(color):
		harmless_color = color
		_tint_layers()
## Tints those that can.
@export var hostile_color: Color = Color(1.0, 0.45, 0.45):
	set(color):
		hostile_color = color
		_tint_layers()

## How many bullets this frame has.
var count: int = 0

var _game: VolleyGame
var _layers: Array[MultiMeshInstance2D] = []
var _meshes: Array[MultiMesh] = []


func _process(_delta: float) -> void:
	refresh()


## Fills the meshes from the client's last update. The node calls it, unless its processing is off.
func refresh() -> void:
	if get_game() != _game:
		_game = get_game()
		_make_layers()
	count = client.fill_meshes(_meshes) if _game else 0


## Returns the mesh that has the harmless or the hostile bullets of a kind, by its place among the game's.
func get_multimesh(kind: int, hostile: bool) -> MultiMesh:
	return _meshes[2 * kind + int(hostile)]


func _make_layers() -> void:
	for layer: MultiMeshInstance2D in _layers:
		layer.free()
	_layers.clear()
	_meshes.clear()
	if not _game:
		return
	var quad: Mesh = _make_quad()
	var disc: Texture2D = _make_disc()
	for kind: VolleyKind in _game.get_kinds(VolleyKind.Category.BULLET):
		for _side: int in 2:
			var layer: MultiMeshInstance2D = MultiMeshInstance2D.new()
			layer.multimesh = MultiMesh.new()
			layer.multimesh.mesh = quad
			# Otherwise Godot works out the bounds of all instances in each frame.
			layer.multimesh.custom_aabb = AABB(Vector3.ZERO, Vector3(_game.size.x, _game.size.y, 0)).grow(1024)
			layer.texture = textures[kind.name] if textures.get(kind.name) else disc
			layer.use_parent_material = true
			layer.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
			add_child(layer, false, Node.INTERNAL_MODE_FRONT)
			_layers.append(layer)
			_meshes.append(layer.multimesh)
	_tint_layers()


func _tint_layers() -> void:
	for at: int in _layers.size():
		_layers[at].self_modulate = hostile_color if at % 2 else harmless_color


# A QuadMesh is upside down in 2D.
func _make_quad() -> Mesh:
	var corners: PackedVector2Array = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_TEX_UV] = corners
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(0, Vector2.ONE * texture_scale, 0, -Vector2.ONE * texture_scale / 2) * corners
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 2, 1, 3])
	var quad: ArrayMesh = ArrayMesh.new()
	quad.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return quad


func _make_disc() -> Texture2D:
	var disc: GradientTexture2D = GradientTexture2D.new()
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2(0.5, 0.5)
	disc.fill_to = Vector2(1.0, 0.5)
	disc.gradient = Gradient.new()
	disc.gradient.offsets = [0.85, 1.0]
	disc.gradient.colors = [Color.WHITE, Color.TRANSPARENT]
	return disc
