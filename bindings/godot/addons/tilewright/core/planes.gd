@tool
extends RefCounted
## The TileMapLayers that together show one map. A layer holds one tile a cell, so materials that
## lie over each other need one each.
##
## An export makes them siblings, with the same [code]layer[/code] in their metadata. Those that
## are missing are made when first needed, as children, so that they move and go with the rest.

const Catalogue := preload("catalogue.gd")
const Journal := preload("journal.gd")
const Terrain := preload("terrain.gd")
const Tiles := preload("tiles.gd")

const KEY := &"tilewright_plane"
const FORMAT := 1
## What a new plane takes from its parent, beside what every child does.
const INHERITED: Array[StringName] = [
	&"tile_set",
	&"enabled",
	&"collision_enabled",
	&"use_kinematic_bodies",
	&"navigation_enabled",
	&"occlusion_enabled",
	&"y_sort_enabled",
	&"y_sort_origin",
	&"light_mask",
	&"visibility_layer",
]

## By plane, or null. After the last come any whose plane another has, as the project has changed.
var nodes: Array[TileMapLayer] = []
## Those that are not children of others. They keep the map's settings.
var hosts: Array[TileMapLayer]

var _catalogue: Catalogue


func _init(layer: TileMapLayer, catalogue: Catalogue) -> void:
	_catalogue = catalogue
	hosts = hosts_of(layer)
	nodes.resize(catalogue.duals.size())
	for host: TileMapLayer in hosts:
		_claim(host, _plane_of(host, catalogue.ground_plane))
	for host: TileMapLayer in hosts if nodes.size() > 1 else []:
		for child: Node in host.get_children():
			if _is_made(child):
				_claim(child as TileMapLayer, _plane_of(child, -1))


static func settings_of(node: Node) -> Dictionary:
	var settings: Variant = node.get_meta(KEY, {})
	return settings if settings is Dictionary else {}


## Changes a setting of the map that a layer is part of. Null removes it.
static func configure(layer: TileMapLayer, key: String, value: Variant) -> void:
	for host: TileMapLayer in hosts_of(layer):
		var settings := settings_of(host).merged({"format": FORMAT})
		settings[key] = value
		if value == null:
			settings.erase(key)
		host.set_meta(KEY, settings)


static func hosts_of(layer: TileMapLayer) -> Array[TileMapLayer]:
	var parent := layer.get_parent()
	if _is_made(layer) and parent is TileMapLayer:
		return hosts_of(parent as TileMapLayer)
	var group: Variant = settings_of(layer).get("layer")
	if group == null or not parent:
		return [layer]
	# Planes that were duplicated are another map: the second of each belong together.
	var copies: Dictionary[String, Array] = {}
	for sibling: Node in parent.get_children():
		var settings := settings_of(sibling)
		if sibling is TileMapLayer and is_same(settings.get("layer"), group):
			var same: Array = copies.get_or_add(str(settings.get("materials")), [])
			same.append(sibling)
	var copy := copies[str(settings_of(layer).get("materials"))].find(layer)
	var found: Array[TileMapLayer] = []
	for same: Array in copies.values():
		if copy < same.size() and same[copy].tile_set == layer.tile_set:
			found.append(same[copy])
	return found


func dual_of(plane: int) -> Terrain:
	return _catalogue.duals[plane] if plane < _catalogue.duals.size() else null


## From the map's own pixels to global ones.
func transform() -> Transform2D:
	return hosts[0].global_transform.translated_local(-_shift(nodes.find(hosts[0])))


func write(plane: int, cells: Array[Vector2i], tiles: PackedInt64Array) -> void:
	if not nodes[plane]:
		nodes[plane] = _make(plane)
	if Journal.current:
		Journal.current.note(nodes[plane], cells, false)
	Tiles.write(nodes[plane], cells, tiles)


static func _is_made(node: Node) -> bool:
	var settings := settings_of(node)
	return node is TileMapLayer and settings.has("materials") and not settings.has("layer")


func _plane_of(node: Node, otherwise: int) -> int:
	for name: String in settings_of(node).get("materials", []):
		if _catalogue.ids_by_name.has(name):
			return _catalogue.terrains[_catalogue.ids_by_name[name]].plane
	return otherwise


func _claim(node: TileMapLayer, plane: int) -> void:
	if plane == -1:
		return
	if nodes[plane]:
		nodes.append(node)
	else:
		nodes[plane] = node


func _shift(plane: int) -> Vector2:
	return _catalogue.grid.dual_shift if dual_of(plane) else Vector2.ZERO


func _make(plane: int) -> TileMapLayer:
	var host := hosts[0]
	for lower: TileMapLayer in nodes.slice(0, plane):
		if hosts.has(lower):
			host = lower
	var names: Array[String] = []
	for terrain: Terrain in _catalogue.terrains.slice(1):
		if terrain.plane == plane:
			names.append(terrain.name)

	var node := TileMapLayer.new()
	var script: Script = host.get_script()
	while script and script.get_global_name() != &"TilewrightLayer":
		script = script.get_base_script()
	node.set_script(script)
	for property: StringName in INHERITED:
		node.set(property, host.get(property))
	node.name = ", ".join(names.slice(0, 4)).validate_node_name() if names else "ground"
	node.position = _shift(plane) - _shift(nodes.find(host))
	node.show_behind_parent = plane < nodes.find(host)
	node.use_parent_material = true
	node.set_meta(KEY, {"format": FORMAT, "materials": names})
	# `tilewright update` would take what `connects` and the edges do here for damage.
	node.set_meta(&"tilewright", "ignore")
	host.add_child(node, true)
	node.owner = host.owner if host.owner else host
	for higher: TileMapLayer in nodes.slice(plane + 1):
		if higher and higher.get_parent() == host and higher.get_index() < node.get_index():
			host.move_child(node, higher.get_index())
	return node
