@tool
extends RefCounted
## Re-tiles one rectangle of a map: reads its tiles into a byte a cell, lays edits over those,
## solves each plane, and writes the tiles that differ.
##
## The loops here are the add-on's running time, so they keep what they need in locals and call
## out only for what is rare.

## What may happen to the tile of a cell that is edited.
enum Touch {
	NONE,
	## It is replaced only if its shape is wrong, as are those of its neighbours.
	MEND,
	## Its variant is dealt again too, unless it is one that is only placed by hand.
	DEAL,
	## It is replaced whatever it is.
	PAINT,
}

const Catalogue := preload("catalogue.gd")
const Choice := preload("choice.gd")
const Dice := preload("dice.gd")
const Grid := preload("grid.gd")
const Map := preload("map.gd")
const Terrain := preload("terrain.gd")
const Tiles := preload("tiles.gd")

## Up to this many cells, it is quicker to ask a neighbour about each than to ask where it lies.
const FEW_CELLS := 256
## From this many, it pays to have the engine go through a layer to say where its tiles end.
const MANY_CELLS := 16384

var _map: Map
var _catalogue: Catalogue
var _grid: Grid
## The cells whose tiles may change, and those that they depend on.
var _target: Rect2i
var _window: Rect2i
var _strides: Array[PackedInt32Array]

# Each of these has an entry for every cell of the window.
var _own := PackedByteArray()
## As [member _own], with what lies beyond the map.
var _seen: PackedByteArray
var _touches := PackedByteArray()
var _tiles_by_plane: Array[PackedInt64Array] = []

var _changed_cells: Array[Vector2i] = []
var _changed_tiles := PackedInt64Array()


func _init(map: Map, target: Rect2i) -> void:
	_map = map
	_catalogue = map.catalogue
	_grid = _catalogue.grid
	_target = target
	_window = target.grow(_grid.reach)
	_strides = _grid.strides(_window.size.x)
	_own.resize(_window.get_area())
	_touches.resize(_own.size())
	for plane: int in map.planes.nodes.size():
		_tiles_by_plane.append(_read(plane))


## [param ids] has the new terrain of each cell, or is empty if they keep theirs.
func edit(cells: Array[Vector2i], ids: PackedByteArray, touch: Touch) -> void:
	var width := _window.size.x
	var start := _window.position.y * width + _window.position.x
	var has_ids := not ids.is_empty()
	for number: int in cells.size():
		var cell := cells[number]
		var index := cell.y * width + cell.x - start
		_touches[index] = touch
		if has_ids:
			_own[index] = ids[number]


func solve(mends_neighbours: bool) -> void:
	_look_beyond()
	for plane: int in _tiles_by_plane.size():
		var dual := _map.planes.dual_of(plane)
		if dual:
			_solve_dual(plane, dual)
		else:
			_solve_cells(plane, mends_neighbours)
		if not _changed_cells.is_empty():
			_map.planes.write(plane, _changed_cells, _changed_tiles)
			_changed_cells = []
			_changed_tiles = PackedInt64Array()


func _index_of(cell: Vector2i) -> int:
	return (cell.y - _window.position.y) * _window.size.x + cell.x - _window.position.x


func _read(plane: int) -> PackedInt64Array:
	var tiles := PackedInt64Array()
	tiles.resize(_own.size())
	tiles.fill(Tiles.NONE)
	var layer := _map.planes.nodes[plane]
	if not layer:
		return tiles
	var holders := _map.holders_in(plane)
	var depths := _catalogue.depths
	var area := _window
	if tiles.size() >= MANY_CELLS:
		area = area.intersection(layer.get_used_rect())
	for y: int in range(area.position.y, area.end.y):
		var index := _index_of(Vector2i(area.position.x, y))
		for x: int in range(area.position.x, area.end.x):
			if layer.get_cell_source_id(Vector2i(x, y)) != -1:
				var tile := Tiles.read(layer, Vector2i(x, y))
				var id: int = holders.get(tile & Tiles.UNFLIPPED, 0)
				tiles[index] = tile
				if depths[id] >= depths[_own[index]]:
					_own[index] = id
			index += 1
	return tiles


func _look_beyond() -> void:
	_seen = _own
	if _map.is_bounded and not _map.bounds.encloses(_window):
		_seen = _own.duplicate()
		var bounds := _map.bounds
		for y: int in range(_window.position.y, _window.end.y):
			for x: int in range(_window.position.x, _window.end.x):
				var cell := Vector2i(x, y)
				if not bounds.has_point(cell):
					_own[_index_of(cell)] = 0
					_seen[_index_of(cell)] = _map.id_beyond(cell)
	elif not _map.is_bounded and not _map.neighbours.is_empty():
		_seen = _own.duplicate()
		for other: Map in _map.neighbours:
			_look_into(other)


## A map with no bounds sees its neighbours wherever it is empty.
func _look_into(other: Map) -> void:
	var area := _window
	if area.get_area() > FEW_CELLS:
		area = area.intersection(other.extent_in_neighbour())
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			var index := _index_of(Vector2i(x, y))
			if _seen[index] == 0:
				_seen[index] = other.id_at(other.from_neighbour(Vector2i(x, y)))


func _solve_cells(plane: int, mends_neighbours: bool) -> void:
	var area := _target.intersection(_map.bounds) if _map.is_bounded else _target
	var members := PackedByteArray()
	members.resize(256)
	if plane < _catalogue.members.size():
		members = _catalogue.members[plane]
	var old_tiles := _tiles_by_plane[plane]
	var own := _own
	var seen := _seen
	var touches := _touches
	var staggers_columns := _grid.staggers_columns
	var terrain: Terrain
	var loaded := 0
	var joins: PackedByteArray
	var only_tiles: PackedInt64Array

	for y: int in range(area.position.y, area.end.y):
		var index := _index_of(Vector2i(area.position.x, y)) - 1
		var steps := _strides[y & 1]
		for x: int in range(area.position.x, area.end.x):
			index += 1
			var id := members[own[index]]
			var old := old_tiles[index]
			if id == 0 and old == Tiles.NONE:
				continue
			if staggers_columns:
				steps = _strides[x & 1]
			var touch := touches[index]
			if touch != Touch.PAINT:
				if touch == Touch.NONE and not (mends_neighbours and _is_by_edit(index, steps)):
					continue
				if _is_foreign(old):
					continue

			var tile := Tiles.NONE
			if id != 0:
				if id != loaded:
					loaded = id
					terrain = _catalogue.terrains[id]
					joins = terrain.joins
					only_tiles = terrain.only_tiles
				var around := (
					joins[seen[index + steps[0]]]
					| joins[seen[index + steps[1]]] << 1
					| joins[seen[index + steps[2]]] << 2
					| joins[seen[index + steps[3]]] << 3
					| joins[seen[index + steps[4]]] << 4
					| joins[seen[index + steps[5]]] << 5
					| joins[seen[index + steps[6]]] << 6
					| joins[seen[index + steps[7]]] << 7
				)
				tile = only_tiles[around]
				if tile == Tiles.NONE or old > Tiles.UNFLIPPED:
					if terrain.is_mixed:
						around = _facing(terrain, index, steps)
					var choice := terrain.choose(around, own[index] != id, Vector2i(x, y))
					tile = _pick(terrain, choice, Vector2i(x, y), old, touch)
			if tile != old:
				_changed_cells.append(Vector2i(x, y))
				_changed_tiles.append(tile)


## A dual tile shows the four cells at its cell's north-west vertex, or a hexagon and its ring.
func _solve_dual(plane: int, terrain: Terrain) -> void:
	var members := _catalogue.members[plane]
	var old_tiles := _tiles_by_plane[plane]
	# With no bounds to tell them apart, a neighbour's cells would be read back as this map's.
	var seen := _seen if _map.is_bounded else _own
	var tops := _own if _map.neighbours.is_empty() else seen
	var shown := _dual_cells()
	var bits := PackedInt32Array([64, 1, 2, 4, 8, 16, 32] if _grid.is_hex else [8, 2, 32, 128])
	var staggers_columns := _grid.staggers_columns
	for y: int in range(_target.position.y, _target.end.y):
		var index := _index_of(Vector2i(_target.position.x, y)) - 1
		for x: int in range(_target.position.x, _target.end.x):
			index += 1
			var steps := shown[(x if staggers_columns else y) & 1]
			var mask := 0
			var touch := 0
			var is_covered := true
			for place: int in steps.size():
				var at := index + steps[place]
				touch = maxi(touch, _touches[at])
				if members[seen[at]] != 0:
					mask |= bits[place]
					is_covered = is_covered and tops[at] != terrain.id
			var old := old_tiles[index]
			if touch == Touch.NONE or (mask == 0 and old == Tiles.NONE) or _is_foreign(old):
				continue
			# A hexagon's tile lies on its own cell alone.
			if _grid.is_hex:
				is_covered = tops[index] != terrain.id
			var cell := Vector2i(x, y)
			var tile := Tiles.NONE
			if mask != 0 and (_map.contains(cell) or _is_on_border(cell)):
				tile = _pick(terrain, terrain.choose(mask, is_covered, cell), cell, old, touch)
			if tile != old:
				_changed_cells.append(cell)
				_changed_tiles.append(tile)


## The steps to the cells that a dual tile shows, from an even cell and from an odd one.
func _dual_cells() -> Array[PackedInt32Array]:
	var both: Array[PackedInt32Array] = []
	for steps: PackedInt32Array in _strides:
		var shown := PackedInt32Array([0])
		for place: int in range(6) if _grid.is_hex else [Grid.NORTH, Grid.WEST, Grid.NORTH_WEST]:
			shown.append(steps[place])
		both.append(shown)
	return both


## Whether the vertex of a cell outside the bounds is on their border, and no neighbour draws it.
func _is_on_border(cell: Vector2i) -> bool:
	for other: Map in _map.neighbours:
		if other.bounds.has_point(other.from_neighbour(cell)):
			return false
	for place: int in [] if _grid.is_hex else [Grid.NORTH, Grid.WEST, Grid.NORTH_WEST]:
		if _map.bounds.has_point(cell + _grid.ring(cell)[place]):
			return true
	return false


func _is_by_edit(index: int, steps: PackedInt32Array) -> bool:
	for step: int in steps:
		if _touches[index + step] != Touch.NONE:
			return true
	return false


## Whether a tile is of no terrain, as a door is.
func _is_foreign(tile: int) -> bool:
	return tile != Tiles.NONE and not _catalogue.ids_by_tile.has(tile & Tiles.UNFLIPPED)


func _facing(terrain: Terrain, index: int, steps: PackedInt32Array) -> int:
	var around := 0
	for place: int in steps.size():
		around |= terrain.facing[_seen[index + steps[place]]] << 8 * place
	return around


func _pick(terrain: Terrain, choice: Choice, cell: Vector2i, old: int, touch: int) -> int:
	if touch != Touch.PAINT and choice.keeps(old, touch == Touch.DEAL):
		return old
	if choice.dealt.size() == 1:
		return choice.dealt[0]
	return choice.pick(Dice.mix(_map.variant_seed ^ terrain.key), _grid.place(cell) + _map.origin)
