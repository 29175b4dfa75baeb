@tool
class_name Tilewright
extends RefCounted
## Paints terrains on any [TileMapLayer], at once and always alike.
##
## A cell's tile depends only on the cells that touch it, its position and the seed, and never on
## the order of painting. All three terrain modes work, on every tile shape and layout.
## [codeblock]
## Tilewright.paint($Ground, [Vector2i(3, 4), Vector2i(4, 4)], 0, 0)
## Tilewright.erase($Ground, [Tilewright.cell_at($Ground, get_global_mouse_position())])
## [/codeblock]
## Bad input is reported with [method @GlobalScope.push_error], and changes nothing.

## What lies beyond the bounds of a map, along one axis.
enum Edge {
	EMPTY,  ## Nothing: terrain ends in a border.
	EXTEND,  ## The nearest cell: terrain runs on out of sight.
	WRAP,  ## The far side of the map.
}

const Catalogue := preload("core/catalogue.gd")
const Catalogues := preload("core/catalogues.gd")
const Edits := preload("core/edits.gd")
const Map := preload("core/map.gd")
const OneCell := preload("core/one_cell.gd")
const Patch := preload("core/patch.gd")
const Planes := preload("core/planes.gd")

## Up to this many cells, [method retile] looks at each, and does not ask which are in use.
const _SMALL_AREA := 1 << 16


## Paints [param cells], which are [Vector2i]s, and mends the borders round them. It takes the
## place of [method TileMapLayer.set_cells_terrain_connect]. A [param terrain] of -1 erases. The
## last argument is only there so that any call of that method can be moved over as it is.
static func paint(
	layer: TileMapLayer,
	cells: Array,
	terrain_set: int,
	terrain: int,
	_ignore_empty_terrains := true
) -> Error:
	var catalogue := Map.catalogue_of(layer)
	if not catalogue:
		return ERR_UNCONFIGURED
	var id: int = catalogue.ids_by_number.get(Vector2i(terrain_set, terrain), 0)
	if id == 0 and terrain != -1:
		return _refuse(layer, "has no terrain %d in terrain set %d" % [terrain, terrain_set])
	return _paint(layer, catalogue, cells, id)


## As [method paint], with one of the names that [method materials] gives. An empty name erases.
static func paint_material(layer: TileMapLayer, cells: Array, material: String) -> Error:
	var catalogue := Map.catalogue_of(layer)
	if not catalogue:
		return ERR_UNCONFIGURED
	var ids := _ids_of(layer, catalogue, [material])
	return _paint(layer, catalogue, cells, ids[0]) if ids else ERR_INVALID_PARAMETER


## Empties [param cells], and mends the borders round them.
static func erase(layer: TileMapLayer, cells: Array) -> Error:
	return paint(layer, cells, -1, -1)


## Empties the layer, and any others that show what lies over or beneath its materials.
static func clear(layer: TileMapLayer) -> Error:
	var map := Map.of(layer)
	return erase(layer, _used_cells(map)) if map else ERR_UNCONFIGURED


## Replaces every cell of [param area] by a byte of [param cells], row by row. 0 is empty, 1 is the
## first name in [param legend], and so on. With no legend, they count through [method materials].
static func fill(
	layer: TileMapLayer, area: Rect2i, cells: PackedByteArray, legend := PackedStringArray()
) -> Error:
	var map := Map.of(layer)
	if not map:
		return ERR_UNCONFIGURED
	if area.size.x < 0 or area.size.y < 0 or area.size.x * area.size.y != cells.size():
		return _refuse(layer, "was given %d bytes for an area of %s" % [cells.size(), area.size])
	var names := legend if legend else materials(layer.tile_set)
	var ids := cells.duplicate()
	var table := _ids_of(layer, map.catalogue, PackedStringArray([""]) + names)
	if not table:
		return ERR_INVALID_PARAMETER
	for index: int in ids.size():
		if ids[index] >= table.size():
			var text := "was given the byte %d at index %d, and there are %d materials"
			return _refuse(layer, text % [ids[index], index, names.size()])
		ids[index] = table[ids[index]]
	Edits.apply(map, _cells_of(area), ids, Patch.Touch.PAINT)
	return OK


## Replaces a cell for each pixel of [param image], starting at [param at]. [param legend] gives
## the material's name for each [Color]. Pixels of any other colour are empty.
static func fill_image(
	layer: TileMapLayer, image: Image, legend: Dictionary, at := Vector2i.ZERO
) -> Error:
	if not image or image.is_empty() or image.is_compressed():
		return _refuse(layer, "was given an image that is null, empty or compressed")
	var names := PackedStringArray()
	var bytes: Dictionary[int, int] = {}
	for key: Variant in legend:
		if key is not Color:
			return _refuse(layer, "was given a legend with the key %s, which is no Color" % [key])
		var colour: Color = key
		if not names.has(str(legend[key])):
			names.append(str(legend[key]))
		bytes[colour.to_rgba32()] = names.find(str(legend[key])) + 1
	var cells := PackedByteArray()
	for y: int in image.get_height():
		for x: int in image.get_width():
			var byte: int = bytes.get(image.get_pixel(x, y).to_rgba32(), 0)
			cells.append(byte)
	return fill(layer, Rect2i(at, image.get_size()), cells, names)


## Gives every cell of a terrain its right tile and variant: in [param area], or else in the whole
## layer. So one can place any tile of a terrain with [method TileMapLayer.set_cell], and call this.
static func retile(layer: TileMapLayer, area := Rect2i()) -> Error:
	var map := Map.of(layer)
	if not map:
		return ERR_UNCONFIGURED
	var cells: Array[Vector2i]
	var part := area.abs()
	if area == Rect2i():
		cells = _used_cells(map)
	elif part.size.x * part.size.y <= _SMALL_AREA:
		cells = _cells_of(part)
	else:
		cells = _used_cells(map).filter(func(cell: Vector2i) -> bool: return part.has_point(cell))
	Edits.apply(map, cells, PackedByteArray(), Patch.Touch.DEAL, area == Rect2i())
	return OK


## The terrain of a cell, within its terrain set, or -1.
static func terrain_at(layer: TileMapLayer, cell: Vector2i) -> int:
	var map := Map.of(layer)
	var id := map.id_at(cell) if map else 0
	return map.catalogue.terrains[id].terrain if id else -1


## The terrain set of a cell, or -1.
static func terrain_set_at(layer: TileMapLayer, cell: Vector2i) -> int:
	var map := Map.of(layer)
	var id := map.id_at(cell) if map else 0
	return map.catalogue.terrains[id].terrain_set if id else -1


## The name of a cell's terrain or top material, or an empty string.
static func material_at(layer: TileMapLayer, cell: Vector2i) -> String:
	var map := Map.of(layer)
	var id := map.id_at(cell) if map else 0
	return map.catalogue.terrains[id].name if id else ""


## The cell at a global position. Unlike [method TileMapLayer.local_to_map], it is right for the
## layer of a dual grid too.
static func cell_at(layer: TileMapLayer, global_position: Vector2) -> Vector2i:
	var map := Map.of(layer)
	if not map:
		return Vector2i.ZERO
	return layer.local_to_map(map.planes.transform().affine_inverse() * global_position)


## The names of an export's materials, and then of the tile set's other terrains. A name that has
## come before is followed by a number, as in [code]"Terrain 0 (2)"[/code].
static func materials(tile_set: TileSet) -> PackedStringArray:
	return PackedStringArray(Catalogues.of(tile_set).ids_by_name.keys() if tile_set else [])


## Limits a layer to [param bounds], and says what lies beyond them. An empty rectangle lifts the
## limit. Tiles that are there already stay until [method retile].
static func set_bounds(
	layer: TileMapLayer, bounds: Rect2i, edge_x := Edge.EMPTY, edge_y := Edge.EMPTY
) -> void:
	Planes.configure(layer, "bounds", bounds.abs())
	Planes.configure(layer, "edge_x", Map.EDGE_NAMES[edge_x])
	Planes.configure(layer, "edge_y", Map.EDGE_NAMES[edge_y])


## Sets the seed of a layer's variants, and where its cell (0, 0) lies in a larger world. Tiles
## that are there already stay until [method retile].
static func set_seed(layer: TileMapLayer, variant_seed: int, origin := Vector2i.ZERO) -> void:
	Planes.configure(layer, "seed", variant_seed)
	Planes.configure(layer, "origin", origin)


## Makes two layers neighbours, so that terrain runs from one into the other with no seam. Their
## positions say how they meet. It lasts until either is freed, and is not saved.
static func link(layer: TileMapLayer, other: TileMapLayer) -> Error:
	if not Map.of(layer) or not Map.of(other):
		return ERR_UNCONFIGURED
	if layer.tile_set != other.tile_set:
		return _refuse(layer, 'has another tile set than "%s", so they cannot join' % other.name)
	Map.link(layer, other, true)
	return OK


## Undoes [method link].
static func unlink(layer: TileMapLayer, other: TileMapLayer) -> void:
	Map.link(layer, other, false)


static func _paint(layer: TileMapLayer, catalogue: Catalogue, cells: Array, id: int) -> Error:
	if id != 0 and not catalogue.terrains[id].has_tiles():
		return _refuse(layer, 'has no tile of "%s"' % catalogue.terrains[id].name)
	if cells.size() == 1 and cells[0] is Vector2i and OneCell.serves(layer, catalogue):
		OneCell.paint(layer, catalogue, cells[0], id)
		return OK
	for cell: Variant in [] if cells.get_typed_builtin() == TYPE_VECTOR2I else cells:
		if cell is not Vector2i and cell is not Vector2:
			return _refuse(layer, "was given the cell %s, which is no Vector2i" % [cell])
	var typed: Array[Vector2i] = []
	typed.assign(cells)
	var ids := PackedByteArray()
	ids.resize(typed.size())
	ids.fill(id)
	Edits.apply(Map.of(layer), typed, ids, Patch.Touch.PAINT)
	return OK


## Empty if one of the names is unknown.
static func _ids_of(
	layer: TileMapLayer, catalogue: Catalogue, names: PackedStringArray
) -> PackedByteArray:
	var ids := PackedByteArray()
	var known := catalogue.ids_by_name
	for name: String in names:
		if name and not known.has(name):
			_refuse(layer, 'has no material "%s", only %s' % [name, known.keys()])
			return PackedByteArray()
		ids.append(known[name] if name else 0)
	return ids


static func _cells_of(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


static func _used_cells(map: Map) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for node: TileMapLayer in map.planes.nodes:
		if node:
			cells.append_array(node.get_used_cells())
	return cells


static func _refuse(layer: TileMapLayer, reason: String) -> Error:
	push_error('Tilewright: the layer "%s" %s.' % [layer.name if layer else &"null", reason])
	return ERR_INVALID_PARAMETER
