@tool
extends RefCounted
## One terrain or material: what it joins, and which tiles show each of its shapes.
##
## A shape is a byte for each of a tile's marks: the id of the terrain there, or 0.

const Choice := preload("choice.gd")
const Dice := preload("dice.gd")
const Grid := preload("grid.gd")
const Tiles := preload("tiles.gd")

## What it costs a fallback to be wrong about a side, a corner, or only what lies beyond a border.
const WRONG_SIDE := 256
const WRONG_CORNER := 16
const WRONG_GROUND := 1

var id: int
var name: String
var key: int
## What Godot calls it. Both are -1 for a material that has no terrain.
var terrain_set := -1
var terrain := -1
var mode := TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES
## Whether its tiles are drawn round the cells that hold it, and not only on them.
var is_dual := false
## The id of the material that it lies over, or 0.
var beneath := 0
## Which plane draws it.
var plane := 0
## For each id, what its tiles show towards a cell of that.
var facing := PackedByteArray()
## For each id, 1 if it runs into a cell of that with no border.
var joins := PackedByteArray()
## Whether its tiles differ by what lies beyond a border, so that [member joins] is not enough.
var is_mixed := false
## For each set of joined cells in the ring, the tile, if it is known and there is only the one.
var only_tiles := PackedInt64Array()

var _grid: Grid
var _shapes: Dictionary[PackedByteArray, Choice] = {}
## The same tiles without collision, for where something lies over them.
var _covered: Dictionary[PackedByteArray, Choice] = {}
## The shape that is drawn, by what lies in the ring.
var _solved: Dictionary[int, PackedByteArray] = {}
var _ground := 0
var _has_warned := false


func _init(own_id: int, own_name: String, grid: Grid) -> void:
	id = own_id
	name = own_name
	key = Dice.key(name)
	_grid = grid
	facing.resize(256)
	joins.resize(256)
	only_tiles.resize(256)
	only_tiles.fill(Tiles.NONE)


func add_tile(shape: PackedByteArray, tile: int, weight: int, is_covered := false) -> void:
	var choices := _covered if is_covered else _shapes
	if not choices.has(shape):
		choices[shape] = Choice.new()
	choices[shape].add(tile, weight)


func has_tiles() -> bool:
	return not _shapes.is_empty()


## Says what its tiles show towards a cell of [param other]. That is its own id if they join.
func face(other: int, shown: int) -> void:
	facing[other] = shown
	joins[other] = int(shown == id)
	if other == 0:
		_ground = 0 if shown == id else shown
	is_mixed = is_mixed or (shown != id and shown != _ground)


## How many of its shapes' marks show each id.
func count_marks() -> Dictionary[int, int]:
	var counts: Dictionary[int, int] = {}
	for shape: PackedByteArray in _shapes:
		for mark: int in shape.size():
			if _matches(mark):
				counts[shape[mark]] = counts.get(shape[mark], 0) + 1
	return counts


## The tiles for a cell. [param around] has a bit for each cell of the ring that it joins; if it
## is mixed, a byte of what it shows towards each; and for a dual grid, the tile's own mask.
func choose(around: int, is_covered: bool, cell: Vector2i) -> Choice:
	if not _solved.has(around):
		var wanted := shape_of(around) if is_dual else _shape_among(around)
		var shape := wanted if _shapes.has(wanted) else _nearest(wanted)
		if shape != wanted:
			_warn(cell)
		_solved[around] = shape
		var choice := _shapes[shape]
		if choice.dealt.size() == 1 and not (choice.undealt or is_mixed or _covered):
			only_tiles[around] = choice.dealt[0]
	var drawn := _solved[around]
	return _covered[drawn] if is_covered and _covered.has(drawn) else _shapes[drawn]


## The shape that has this terrain at each bit of a mask.
func shape_of(mask: int) -> PackedByteArray:
	var shape := PackedByteArray()
	shape.resize(_grid.marks.size())
	var sides_only := _grid.is_hex and not is_dual
	for bit: int in 6 if sides_only else 8:
		shape[2 * bit if sides_only else bit] = id * (mask >> bit & 1)
	return shape


## The tile with the fewest borders, which stands for it in the palette.
func icon() -> int:
	return _shapes[_nearest(_shape_of_fill())].pick(0, Vector2i.ZERO)


func _matches(mark: int) -> bool:
	var unused := (
		TileSet.TERRAIN_MODE_MATCH_SIDES if mark % 2 else TileSet.TERRAIN_MODE_MATCH_CORNERS
	)
	return mode != unused


func _shape_of_fill() -> PackedByteArray:
	var shape := shape_of(0)
	for mark: int in shape.size():
		shape[mark] = id if _matches(mark) else 0
	return shape


## A mark is this terrain's if every cell that touches it joins.
func _shape_among(around: int) -> PackedByteArray:
	var shape := shape_of(0)
	for mark: int in shape.size():
		if not _matches(mark):
			continue
		shape[mark] = id
		for place: int in _grid.touching[mark]:
			var shown := id if around >> place & 1 else _ground
			if is_mixed:
				shown = around >> 8 * place & 0xff
			if shown != id and (shape[mark] == id or shown < shape[mark]):
				shape[mark] = shown
	return shape


func _nearest(wanted: PackedByteArray) -> PackedByteArray:
	# A thin line of whole tiles is still a line. One of lone corners is a row of scraps.
	if mode == TileSet.TERRAIN_MODE_MATCH_CORNERS and not wanted.has(id):
		return _nearest(_shape_of_fill())
	var best := PackedByteArray()
	var lowest := INF
	for shape: PackedByteArray in _shapes:
		var cost := 0.0
		for mark: int in shape.size():
			if (shape[mark] == id) != (wanted[mark] == id):
				cost += WRONG_CORNER if mark % 2 else WRONG_SIDE
			elif shape[mark] != wanted[mark]:
				cost += WRONG_GROUND
		# Of two that are as near, the one with more terrain leaves no hole.
		cost -= shape.count(id) / 100.0
		if cost < lowest:
			lowest = cost
			best = shape
	return best


func _warn(cell: Vector2i) -> void:
	if not _has_warned:
		_has_warned = true
		var text := 'Tilewright: "%s" has no tile for the shape at %s, so its nearest is drawn.'
		push_warning(text % [name, cell] + " Other shapes that it lacks will not be reported.")
