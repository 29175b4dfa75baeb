extends SceneTree
## Prints the microseconds that `cargo xtask bench` makes its ratios from.

const TileSets := preload("tile_sets.gd")

const EDITS := 200

var _tile_set := TileSets.blank(TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES)


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	TileSets.add_shapes(_tile_set, 0)
	var cells := _noise(256)
	var times := {}
	var engine := _layer()
	var ours := _layer()
	for attempt: int in 2:
		engine.free()
		engine = _layer()
		_keep_least(times, "engine map", _time(engine, _with_engine, [cells], true))
		for again: int in 4:
			ours.free()
			ours = _layer()
			_keep_least(times, "our map", _time(ours, _with_addon, [cells], true))
	for cell: Vector2i in cells:
		if ours.get_cell_atlas_coords(cell) != engine.get_cell_atlas_coords(cell):
			push_error("The tiles differ at %s." % cell)
			quit(1)
			return

	var large := _layer()
	_time(large, _with_addon, [_noise(1024)], true)
	for attempt: int in 12:
		var few := _empty_cells(ours, 256)
		_keep_least(times, "engine cell", _time(engine, _with_engine, few, true))
		_keep_least(times, "our cell", _time(ours, _with_addon, few, true))
		_keep_least(times, "small share", _time(ours, _with_addon, _empty_cells(ours, 256), false))
		_keep_least(
			times, "large share", _time(large, _with_addon, _empty_cells(large, 1024), false)
		)
		ours.update_internals()
	print(JSON.stringify(times))
	quit()


func _with_engine(layer: TileMapLayer, cells: Array) -> void:
	layer.set_cells_terrain_connect(cells, 0, 0)


func _with_addon(layer: TileMapLayer, cells: Array) -> void:
	Tilewright.paint(layer, cells, 0, 0)


func _time(layer: TileMapLayer, paint: Callable, strokes: Array, updates: bool) -> int:
	var start := Time.get_ticks_usec()
	for cells: Array in strokes:
		paint.call(layer, cells)
		if updates:
			layer.update_internals()
	return Time.get_ticks_usec() - start


func _keep_least(times: Dictionary, name: String, time: int) -> void:
	times[name] = min(time, times.get(name, time))


func _layer() -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = _tile_set
	root.add_child(layer)
	layer.update_internals()
	return layer


func _noise(side: int) -> Array[Vector2i]:
	seed(side)
	var cells: Array[Vector2i] = []
	for y: int in side:
		for x: int in side:
			if randi() & 1:
				cells.append(Vector2i(x, y))
	return cells


## Strokes of one cell each, which all change something.
func _empty_cells(layer: TileMapLayer, side: int) -> Array:
	var strokes := []
	while strokes.size() < EDITS:
		var cell := Vector2i(randi() % side, randi() % side)
		if layer.get_cell_source_id(cell) == -1:
			strokes.append([cell])
	return strokes
