@tool
extends RefCounted
## The terrains of one tile set, numbered from 1, and what each of its tiles is.

const Grid := preload("grid.gd")
const Terrain := preload("terrain.gd")

const MAX_TERRAINS := 255

var grid: Grid
## By id. The first, for an empty cell, is null.
var terrains: Array[Terrain] = [null]
var ids_by_name: Dictionary[String, int] = {}
## By terrain set and terrain.
var ids_by_number: Dictionary[Vector2i, int] = {}
var ids_by_tile: Dictionary[int, int] = {}
## The tiles that, in their own plane, mean that their cell holds the terrain: all but the fringe
## of a dual grid.
var holders_by_tile: Dictionary[int, int] = {}
## The corners of each tile of a dual grid, as the bits of its marks.
var corners_by_tile: Dictionary[int, int] = {}
## For each plane and id, the material of that id's stack which the plane draws, or 0.
var members: Array[PackedByteArray] = []
## For each plane, the dual-grid material that it draws, or null.
var duals: Array[Terrain] = []
## For each id, how many materials are in its stack.
var depths := PackedByteArray()
## The lowest plane that is drawn on the cells.
var ground_plane := 0
## Whether it has one plane, and no terrain that is dual or mixed.
var is_plain := false
var variant_seed := 0
## Why it cannot be used, if it cannot.
var problem := ""
var is_stale := false


func _init(tile_set: TileSet) -> void:
	grid = Grid.new(tile_set)
	tile_set.changed.connect(_expire)


## A new terrain. A name that is taken gets a number.
func add(name: String) -> Terrain:
	if terrains.size() > MAX_TERRAINS:
		problem = "its tile set has more than %d terrains" % MAX_TERRAINS
		return null
	var unique := name
	var copy := 1
	while ids_by_name.has(unique):
		copy += 1
		unique = "%s (%d)" % [name, copy]
	ids_by_name[unique] = terrains.size()
	terrains.append(Terrain.new(terrains.size(), unique, grid))
	return terrains[-1]


func number(terrain: Terrain, terrain_set: int, index: int) -> void:
	terrain.terrain_set = terrain_set
	terrain.terrain = index
	ids_by_number[Vector2i(terrain_set, index)] = terrain.id


## The materials that a cell shows, from the top down.
func stack(id: int) -> PackedByteArray:
	var ids := PackedByteArray()
	while id != 0 and not ids.has(id):
		ids.append(id)
		id = terrains[id].beneath
	return ids


## The shape that a tile's peering bits give it.
func shape_of(data: TileData) -> PackedByteArray:
	var shape := PackedByteArray()
	for mark: TileSet.CellNeighbor in grid.marks:
		var is_used := data.terrain_set != -1 and data.is_valid_terrain_peering_bit(mark)
		var index := data.get_terrain_peering_bit(mark) if is_used else -1
		var id: int = ids_by_number.get(Vector2i(data.terrain_set, index), 0)
		shape.append(id)
	return shape


## Works out the planes, once every terrain is there. One with a plane of -1 goes on the ground.
func arrange() -> void:
	for terrain: Terrain in terrains.slice(1):
		duals.resize(maxi(duals.size(), terrain.plane + 1))
		if terrain.is_dual:
			duals[terrain.plane] = terrain
	while ground_plane < duals.size() and duals[ground_plane] != null:
		ground_plane += 1
	duals.resize(maxi(duals.size(), ground_plane + 1))
	is_plain = duals.size() == 1 and not problem
	for terrain: Terrain in terrains.slice(1):
		is_plain = is_plain and not terrain.is_mixed
		if terrain.plane == -1:
			terrain.plane = ground_plane

	depths.resize(256)
	for plane: int in duals.size():
		var drawn := PackedByteArray()
		drawn.resize(256)
		members.append(drawn)
	for top: int in range(1, terrains.size()):
		for id: int in stack(top):
			depths[top] += 1
			members[terrains[id].plane][top] = id if terrains[id].has_tiles() else 0


func _expire() -> void:
	is_stale = true
