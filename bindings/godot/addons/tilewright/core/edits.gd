@tool
extends RefCounted
## Applies edits to a map: finds every tile that they reach, over its edges and in its neighbours
## too, and cuts the work into patches. The cost goes by the edits, never by the size of the map.

const Map := preload("map.gd")
const Patch := preload("patch.gd")

## Edits that lie far apart are tiled in blocks of 2 to this power a side.
const BLOCK_BITS := 4
## They count as far apart when their rectangle has more cells than this for each.
const SPARSE := 16


class Block:
	var cells: Array[Vector2i] = []
	var ids := PackedByteArray()


## [param ids] has the new terrain of each cell, or is empty if they keep theirs.
static func apply(
	map: Map,
	cells: Array[Vector2i],
	ids: PackedByteArray,
	touch: Patch.Touch,
	mends_neighbours := true
) -> void:
	if map.is_bounded:
		var all := _within_bounds(map, cells, ids, touch == Patch.Touch.PAINT)
		_tile(map, all.cells, all.ids, touch, mends_neighbours)
	else:
		_tile(map, cells, ids, touch, mends_neighbours)
	for other: Map in map.neighbours if mends_neighbours else []:
		_mend_seam(map, other, cells)


static func _tile(
	map: Map,
	cells: Array[Vector2i],
	ids: PackedByteArray,
	touch: Patch.Touch,
	mends_neighbours: bool
) -> void:
	if cells.is_empty():
		return
	var reach := map.catalogue.grid.reach
	var area := _box(cells).grow(reach)
	if area.size.x * area.size.y <= SPARSE * cells.size() + Patch.FEW_CELLS:
		var whole := Patch.new(map, area)
		whole.edit(cells, ids, touch)
		whole.solve(mends_neighbours)
		return
	var blocks := _blocks(cells, ids, reach)
	for place: Vector2i in blocks:
		var block := blocks[place]
		var square := Rect2i(place * (1 << BLOCK_BITS), Vector2i.ONE * (1 << BLOCK_BITS))
		var patch := Patch.new(map, _box(block.cells).grow(reach).intersection(square))
		patch.edit(block.cells, block.ids, touch)
		patch.solve(mends_neighbours)


static func _box(cells: Array[Vector2i]) -> Rect2i:
	var low := cells[0]
	var high := low
	for cell: Vector2i in cells:
		low = low.min(cell)
		high = high.max(cell)
	return Rect2i(low, high - low + Vector2i.ONE)


## Gives each block the edits that reach into it.
static func _blocks(
	cells: Array[Vector2i], ids: PackedByteArray, reach: int
) -> Dictionary[Vector2i, Block]:
	var blocks: Dictionary[Vector2i, Block] = {}
	for index: int in cells.size():
		var cell := cells[index]
		for y: int in range(cell.y - reach >> BLOCK_BITS, (cell.y + reach >> BLOCK_BITS) + 1):
			for x: int in range(cell.x - reach >> BLOCK_BITS, (cell.x + reach >> BLOCK_BITS) + 1):
				var place := Vector2i(x, y)
				if not blocks.has(place):
					blocks[place] = Block.new()
				blocks[place].cells.append(cell)
				if not ids.is_empty():
					blocks[place].ids.append(ids[index])
	return blocks


## The edits that are on the map, and the cells beyond its edges that show them.
static func _within_bounds(
	map: Map, cells: Array[Vector2i], ids: PackedByteArray, warns: bool
) -> Block:
	var kept := Block.new()
	var inner := map.bounds.grow(-map.catalogue.grid.reach)
	for index: int in cells.size():
		var cell := cells[index]
		if inner.has_area() and inner.has_point(cell):
			kept.cells.append(cell)
		elif map.bounds.has_point(cell):
			for y: int in _echoes(map, cell.y, Vector2i.AXIS_Y):
				for x: int in _echoes(map, cell.x, Vector2i.AXIS_X):
					kept.cells.append(Vector2i(x, y))
			if not ids.is_empty():
				map.pending[cell] = ids[index]
		elif warns and ids[index] != 0:
			warns = false
			push_warning("Tilewright: %s is outside the bounds, and is not painted." % cell)
		while not ids.is_empty() and kept.ids.size() < kept.cells.size():
			kept.ids.append(ids[index])
	return kept


## A row or column, and those just outside the map that it stands for.
static func _echoes(map: Map, at: int, axis: int) -> PackedInt32Array:
	var echoes := PackedInt32Array([at])
	for step: int in map.catalogue.grid.reach:
		for outside: int in [map.bounds.position[axis] - 1 - step, map.bounds.end[axis] + step]:
			if map.fold(outside, axis) == at:
				echoes.append(outside)
	return echoes


static func _mend_seam(map: Map, other: Map, cells: Array[Vector2i]) -> void:
	var knows_extent := other.is_bounded or cells.size() > Patch.FEW_CELLS
	var near := (
		other.extent_in_neighbour().grow(map.catalogue.grid.reach) if knows_extent else Rect2i()
	)
	var theirs: Array[Vector2i] = []
	for cell: Vector2i in cells:
		if not knows_extent or near.has_point(cell):
			theirs.append(other.from_neighbour(cell))
	if not theirs.is_empty():
		other.find_neighbours()
		_tile(other, theirs, PackedByteArray(), Patch.Touch.MEND, true)
