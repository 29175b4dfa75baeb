@tool
extends RefCounted
## Reads terrains from the marks that Godot's own brush goes by.
##
## Where two terrains share tiles, one lies [i]over[/i] the other: its cells draw the whole
## transition, and those of the other run up to them with no border. That is settled by the tile
## set alone, so the order of painting cannot matter.

const Catalogue := preload("catalogue.gd")
const FromExport := preload("from_export.gd")
const Terrain := preload("terrain.gd")
const Tiles := preload("tiles.gd")

## A probability of 1, as a weight.
const UNIT := 10_000
const MAX_PROBABILITY := 1000.0


class Marked:
	var tile: int
	var centre: int
	var shape: PackedByteArray
	var weight: int


var _catalogue: Catalogue
## The first id that is not of an exported material.
var _first: int
var _tiles: Array[Marked] = []
## For two ids, how many tiles with the first at their centre show the second.
var _borders: Dictionary[Vector2i, int] = {}


func _init(catalogue: Catalogue) -> void:
	_catalogue = catalogue
	_first = catalogue.terrains.size()


## [param owners] has the material of each source that was exported.
func read(tile_set: TileSet, owners: Dictionary[int, Terrain]) -> void:
	_add_terrains(tile_set)
	for index: int in tile_set.get_source_count():
		var id := tile_set.get_source_id(index)
		var source := tile_set.get_source(id) as TileSetAtlasSource
		for number: int in source.get_tiles_count() if source else 0:
			var place := source.get_tile_id(number)
			for copy: int in source.get_alternative_tiles_count(place):
				var alternative := source.get_alternative_tile_id(place, copy)
				var data := source.get_tile_data(place, alternative)
				var material: Terrain = owners.get(id)
				_note(Tiles.pack(id, place, alternative), data, material)
	_tiles.sort_custom(func(a: Marked, b: Marked) -> bool: return a.tile < b.tile)
	for marked: Marked in _tiles:
		var id := _owner(marked)
		if id >= _first:
			_catalogue.terrains[id].add_tile(marked.shape, marked.tile, marked.weight)
			FromExport.register(marked.tile, 0, _catalogue.terrains[id], _catalogue)
	_settle_borders()


func _add_terrains(tile_set: TileSet) -> void:
	for terrain_set: int in tile_set.get_terrain_sets_count():
		for index: int in tile_set.get_terrains_count(terrain_set):
			if _catalogue.ids_by_number.has(Vector2i(terrain_set, index)):
				continue
			var name := tile_set.get_terrain_name(terrain_set, index)
			var terrain := _catalogue.add(name if name else "Terrain %d" % index)
			if terrain:
				terrain.mode = tile_set.get_terrain_set_mode(terrain_set)
				terrain.plane = -1
				_catalogue.number(terrain, terrain_set, index)


func _note(tile: int, data: TileData, material: Terrain) -> void:
	if _catalogue.ids_by_tile.has(tile) or (data.terrain_set == -1 and not material):
		return
	var marked := Marked.new()
	marked.tile = tile
	marked.centre = _catalogue.ids_by_number.get(Vector2i(data.terrain_set, data.terrain), 0)
	marked.shape = _catalogue.shape_of(data)
	marked.weight = ceili(clampf(data.probability, 0, MAX_PROBABILITY) * UNIT - 0.01)
	if marked.centre != 0:
		material = _catalogue.terrains[marked.centre] if marked.centre < _first else null
	if material:
		_add_to_material(marked, material)
		return
	_tiles.append(marked)
	for id: int in _distinct(marked.shape):
		var pair := Vector2i(marked.centre, id)
		_borders[pair] = _borders.get(pair, 0) + 1


## A tile of an exported material that its project does not deal stays wherever its shape is right.
func _add_to_material(marked: Marked, material: Terrain) -> void:
	var mask := 0
	for mark: int in marked.shape.size():
		mask |= int(marked.shape[mark] == material.id) << mark
	material.add_tile(marked.shape, marked.tile, 0)
	FromExport.register(marked.tile, mask, material, _catalogue)


## The terrain of a cell that has this tile. In a corner set, the centres of tiles that show two
## terrains are marked every which way, so there it goes by the corners.
func _owner(marked: Marked) -> int:
	var shown := _distinct(marked.shape)
	if marked.centre != 0:
		var mode := _catalogue.terrains[marked.centre].mode
		if mode != TileSet.TERRAIN_MODE_MATCH_CORNERS or not shown.has(marked.centre):
			return marked.centre
	var top := 0
	for id: int in shown:
		if top == 0 or _is_over(id, top):
			top = id
	return top


func _is_over(id: int, other: int) -> bool:
	var lead: int = _borders.get(Vector2i(id, other), 0) - _borders.get(Vector2i(other, id), 0)
	return lead > 0 if lead != 0 else id > other


func _settle_borders() -> void:
	var shown: Dictionary[int, Dictionary] = {0: {}}
	var grounds := PackedByteArray()
	grounds.resize(256)
	for terrain: Terrain in _catalogue.terrains.slice(1):
		shown[terrain.id] = terrain.count_marks()
		grounds[terrain.id] = _ground(terrain.id, shown[terrain.id])
	for terrain: Terrain in _catalogue.terrains.slice(_first):
		var id := terrain.id
		for other: int in shown:
			var draws := shown[id].has(other)
			var is_drawn := shown[other].has(id)
			var facing := grounds[id]
			if other == 0 or not shown[id].has(id):
				pass
			elif draws and (not is_drawn or _is_over(id, other)):
				facing = other
			elif is_drawn or other == id:
				facing = id
			elif shown[id].has(grounds[other]):
				facing = grounds[other]
			terrain.face(other, facing)


## What a terrain's borders lead to where nothing says: nothing, if it has such tiles, or else the
## terrain that they show most. One with no borders at all leads to itself.
static func _ground(id: int, counts: Dictionary) -> int:
	var ground := id
	for other: int in counts:
		if other != id and (ground == id or counts[other] > counts[ground]):
			ground = other
	return 0 if counts.has(0) else ground


static func _distinct(shape: PackedByteArray) -> PackedByteArray:
	var ids := PackedByteArray()
	for id: int in shape:
		if id != 0 and not ids.has(id):
			ids.append(id)
	return ids
