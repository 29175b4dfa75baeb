@tool
extends RefCounted
## Which cells lie round a cell, for any shape and layout of tile set.
##
## A tile's [i]marks[/i] are its peering bits, clockwise from its first side: even ones are sides
## and odd ones corners. Its [i]ring[/i] is the cells that touch it, in the same order: eight round
## a square or a diamond, and six round a hexagon.

const SQUARE: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const DIAMOND: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
]
const POINTY: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
]
const FLAT: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
## The places in the ring of the cells that share a cell's north-west vertex.
const NORTH := 0
const WEST := 6
const NORTH_WEST := 7


## A cell, its ring, and the rings of those.
class Block:
	## From the cell to each, in that order.
	var steps: Array[Vector2i] = [Vector2i.ZERO]
	## For the cell and each of its ring, the places in [member steps] of that one's ring.
	var rings: Array[PackedInt32Array] = []


var marks: Array[TileSet.CellNeighbor]
var is_hex: bool
## For each mark, the places in the ring of the cells that touch it.
var touching: Array[PackedInt32Array] = []
## How far a ring reaches along either axis.
var reach := 1
## Whether it is columns, and not rows, whose rings take turns.
var staggers_columns: bool
## Where a dual grid's layer lies, from the cells.
var dual_shift := Vector2.ZERO

## The steps to the ring from an even cell and from an odd one. A hexagon's end in two of zero.
var _rings: Array[Array] = []
var _blocks: Array[Block] = []
var _shape: TileSet.TileShape
var _layout: TileSet.TileLayout


func _init(tile_set: TileSet) -> void:
	_shape = tile_set.tile_shape
	_layout = tile_set.tile_layout
	staggers_columns = tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL
	var half := (Vector2(tile_set.tile_size) / 2).floor()
	match _shape:
		TileSet.TILE_SHAPE_SQUARE:
			marks = SQUARE
			dual_shift = -half
		TileSet.TILE_SHAPE_ISOMETRIC:
			marks = DIAMOND
			dual_shift = Vector2(0, -half.y)
		_:
			marks = FLAT if staggers_columns else POINTY
			is_hex = true
	for mark: int in marks.size():
		touching.append(_cells_at(mark))
	_find_rings(tile_set)
	_blocks = [_block_round(Vector2i.ZERO), _block_round(Vector2i.ONE)]


## The steps from a cell to each of its ring.
func ring(cell: Vector2i) -> Array[Vector2i]:
	return _rings[(cell.x if staggers_columns else cell.y) & 1]


func block(cell: Vector2i) -> Block:
	return _blocks[(cell.x if staggers_columns else cell.y) & 1]


## The rings of even and of odd cells, as steps through rows of this length.
func strides(width: int) -> Array[PackedInt32Array]:
	var both: Array[PackedInt32Array] = []
	for steps: Array[Vector2i] in _rings:
		var flat := PackedInt32Array()
		for step: Vector2i in steps:
			flat.append(step.y * width + step.x)
		both.append(flat)
	return both


## What Tilewright calls a cell, so that variants fall alike in every layout.
func place(cell: Vector2i) -> Vector2i:
	if _shape == TileSet.TILE_SHAPE_SQUARE:
		return cell
	if is_hex and _layout <= TileSet.TILE_LAYOUT_STACKED_OFFSET:
		return cell
	var at := _half_steps(cell) - _half_steps(Vector2i.ZERO)
	if not is_hex:
		return Vector2i(at.y + at.x, at.y - at.x) / 2
	return Vector2i(at.x, at.y >> 1) if staggers_columns else Vector2i(at.x >> 1, at.y)


## A cell's centre, in the half cells by which rows or columns are shifted.
func _half_steps(cell: Vector2i) -> Vector2i:
	var x := cell.x
	var y := cell.y
	match _layout:
		TileSet.TILE_LAYOUT_STAIRS_RIGHT:
			return Vector2i(2 * x + y, y)
		TileSet.TILE_LAYOUT_STAIRS_DOWN:
			return Vector2i(x, 2 * y + x)
		TileSet.TILE_LAYOUT_DIAMOND_RIGHT:
			return Vector2i(x + y, y - x)
		TileSet.TILE_LAYOUT_DIAMOND_DOWN:
			return Vector2i(x - y, x + y)
	var flip := int(_layout == TileSet.TILE_LAYOUT_STACKED_OFFSET)
	if staggers_columns:
		return Vector2i(x, 2 * y + (x + flip & 1))
	return Vector2i(2 * x + (y + flip & 1), y)


func _block_round(cell: Vector2i) -> Block:
	var found := Block.new()
	for index: int in 7 if is_hex else 9:
		var from := found.steps[index]
		var places := PackedInt32Array()
		for step: Vector2i in ring(cell + from):
			if not found.steps.has(from + step):
				found.steps.append(from + step)
			places.append(found.steps.find(from + step))
		found.rings.append(places)
	return found


func _cells_at(mark: int) -> PackedInt32Array:
	var is_side := mark % 2 == 0
	if is_hex:
		var side := mark >> 1
		return [side] if is_side else [side, (side + 1) % 6]
	return [mark] if is_side else [mark - 1, mark, (mark + 1) % 8]


func _find_rings(tile_set: TileSet) -> void:
	var probe := TileMapLayer.new()
	probe.tile_set = tile_set
	for cell: Vector2i in [Vector2i.ZERO, Vector2i.ONE]:
		var steps: Array[Vector2i] = []
		for mark: int in range(0, marks.size(), 2 if is_hex else 1):
			var step := probe.get_neighbor_cell(cell, marks[mark]) - cell
			reach = maxi(reach, maxi(absi(step.x), absi(step.y)))
			steps.append(step)
		steps.resize(8)
		_rings.append(steps)
	probe.free()
