@tool
extends RefCounted
## The cells that a layer and its other planes hold, and what lies beyond them.
##
## Nothing is stored but tiles: a cell's terrain is read back from them. So one of these is made
## for each call, and can never be out of date.

enum Edge { EMPTY, EXTEND, WRAP }

const Catalogue := preload("catalogue.gd")
const Catalogues := preload("catalogues.gd")
const Map := preload("map.gd")
const Planes := preload("planes.gd")
const Tiles := preload("tiles.gd")

const EDGE_NAMES: Array[String] = ["empty", "extend", "wrap"]

## For each layer, those that it was linked to, all by instance id.
static var _links: Dictionary[int, PackedInt64Array] = {}

var catalogue: Catalogue
var planes: Planes
var variant_seed: int
var origin: Vector2i
## Has no area if the map goes on for ever.
var bounds: Rect2i
var is_bounded: bool
var edges: Array[Edge] = []
var neighbours: Array[Map] = []
## Edits along the border that the tiles do not show yet.
var pending: Dictionary[Vector2i, int] = {}

var _settings: Dictionary
## For a neighbour, the pixels from the other map to this one.
var _shift: Vector2


func _init(layer: TileMapLayer) -> void:
	catalogue = Catalogues.of(layer.tile_set)
	planes = Planes.new(layer, catalogue)
	_settings = Planes.settings_of(planes.hosts[0])
	variant_seed = _settings.get("seed", catalogue.variant_seed)
	origin = _settings.get("origin", Vector2i.ZERO)
	bounds = _settings.get("bounds", Rect2i())
	is_bounded = bounds.has_area()
	for key: String in ["edge_x", "edge_y"] if is_bounded else []:
		edges.append(edge_named(_settings.get(key)))


## The map that a layer is part of. If there can be none, it says why and gives null.
static func of(layer: TileMapLayer) -> Map:
	if not catalogue_of(layer):
		return null
	var map := Map.new(layer)
	map.find_neighbours()
	return map


## That of a layer's tile set. If the layer cannot be tiled, it says why and gives null.
static func catalogue_of(layer: TileMapLayer) -> Catalogue:
	if not layer:
		push_error("Tilewright: the layer is null.")
		return null
	var found := Catalogues.of(layer.tile_set) if layer.tile_set else null
	if (not found or found.problem or layer.has_meta(Planes.KEY)) and problem_with(layer):
		var called := '"%s"' % layer.name if layer.name else "a layer"
		push_error("Tilewright: %s cannot be tiled, as %s." % [called, problem_with(layer)])
		return null
	return found


static func problem_with(layer: TileMapLayer) -> String:
	if not layer.tile_set:
		return "it has no tile set"
	var format: int = Planes.settings_of(layer).get("format", Planes.FORMAT)
	if format > Planes.FORMAT:
		return "it is of format %d: get a newer add-on" % format
	return Catalogues.of(layer.tile_set).problem


static func edge_named(name: Variant) -> Edge:
	return maxi(EDGE_NAMES.find(str(name)), Edge.EMPTY) as Edge


static func link(layer: TileMapLayer, other: TileMapLayer, is_linked: bool) -> void:
	for id: int in _links.keys():
		if not is_instance_id_valid(id):
			_links.erase(id)
	var ids := PackedInt64Array([layer.get_instance_id(), other.get_instance_id()])
	for side: int in 2:
		var kept := PackedInt64Array([ids[1 - side]] if is_linked else [])
		for id: int in _links.get(ids[side], []):
			if id != ids[1 - side] and is_instance_id_valid(id):
				kept.append(id)
		_links[ids[side]] = kept


static func is_linked(layer: TileMapLayer) -> bool:
	return _links.has(layer.get_instance_id())


func find_neighbours() -> void:
	var found: Array[TileMapLayer] = [planes.hosts[0]]
	for node: TileMapLayer in [] if _links.is_empty() else planes.nodes:
		for id: int in _links.get(node.get_instance_id(), []) if node else []:
			var layer := instance_from_id(id) as TileMapLayer
			if not layer or layer.tile_set != node.tile_set:
				continue
			var other := Map.new(layer)
			if not found.has(other.planes.hosts[0]):
				found.append(other.planes.hosts[0])
				other._shift = other.planes.transform().affine_inverse() * planes.transform().origin
				neighbours.append(other)


func contains(cell: Vector2i) -> bool:
	return not is_bounded or bounds.has_point(cell)


## The id of the top material of one of its own cells, or 0.
func id_at(cell: Vector2i) -> int:
	var top := 0
	for plane: int in planes.nodes.size() if contains(cell) else 0:
		if planes.nodes[plane]:
			var tile := Tiles.read(planes.nodes[plane], cell)
			var id: int = holders_in(plane).get(tile & Tiles.UNFLIPPED, 0)
			if catalogue.depths[id] >= catalogue.depths[top]:
				top = id
	return top


## What each tile of a plane says that its cell holds.
func holders_in(plane: int) -> Dictionary[int, int]:
	return catalogue.holders_by_tile if planes.dual_of(plane) else catalogue.ids_by_tile


## What is seen at a cell outside the bounds: a neighbour, or else what the edges put there.
func id_beyond(cell: Vector2i) -> int:
	for other: Map in neighbours:
		var theirs := other.from_neighbour(cell)
		var id := other.id_at(theirs)
		if id != 0 or other.bounds.has_point(theirs):
			return id
	var exported: Dictionary = _settings.get("beyond", {})
	for name: String in exported:
		if cell in exported[name]:
			return catalogue.ids_by_name.get(name, 0)
	var inner := Vector2i(fold(cell.x, Vector2i.AXIS_X), fold(cell.y, Vector2i.AXIS_Y))
	return pending[inner] if pending.has(inner) else id_at(inner)


## The row or column that stands for another, by the edge policy.
func fold(at: int, axis: int) -> int:
	var first := bounds.position[axis]
	match edges[axis]:
		Edge.EXTEND:
			return clampi(at, first, bounds.end[axis] - 1)
		Edge.WRAP:
			return first + posmod(at - first, bounds.size[axis])
	return at


## For a neighbour: its cell that lies at a cell of the map that found it.
func from_neighbour(cell: Vector2i) -> Vector2i:
	var host := planes.hosts[0]
	return host.local_to_map(host.map_to_local(cell) + _shift)


## For a neighbour: a rectangle round its cells, in those of the map that found it.
func extent_in_neighbour() -> Rect2i:
	var extent := bounds
	for node: TileMapLayer in [] if is_bounded else planes.nodes:
		var used := node.get_used_rect() if node else Rect2i()
		if used.has_area():
			extent = extent.merge(used) if extent.has_area() else used
	extent.position -= from_neighbour(Vector2i.ZERO)
	return extent.grow(1)
