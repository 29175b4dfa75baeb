extends "suite.gd"
## Tile sets that Tilewright did not make, held to the engine's own solver where that is right.

const TileSets := preload("tile_sets.gd")

const BLOB := TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES
const CORNERS := TileSet.TERRAIN_MODE_MATCH_CORNERS
const SIDES := TileSet.TERRAIN_MODE_MATCH_SIDES
const AREA := Rect2i(-7, -7, 14, 14)
const ALONE := Vector2i(0, 0)
const BLOB_FILL := Vector2i(14, 2)

var _random := RandomNumberGenerator.new()


func _init() -> void:
	_random.seed = 1


func test_every_mode_shape_and_layout_gives_the_tiles_of_the_engine() -> void:
	for kind: int in 3 * 4 * 2:
		@warning_ignore("integer_division")
		var tile_set := TileSets.blank(kind % 3, 1, kind / 3 % 4, 0, kind / 12)
		TileSets.add_shapes(tile_set, 0)
		for layout: int in 1 if tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE else 6:
			tile_set.tile_layout = layout as TileSet.TileLayout
			var cells := _noise(AREA, 0.7)
			var engine := _layer(tile_set)
			engine.set_cells_terrain_connect(cells, 0, 0)
			var ours := _layer(tile_set)
			Tilewright.paint(ours, cells.slice(0, 90), 0, 0)
			for cell: Vector2i in cells.slice(90):
				Tilewright.paint(ours, [cell], 0, 0)
			expect_same(tiles_of(ours), tiles_of(engine), "kind %d, layout %d" % [kind, layout])


func test_a_terrain_over_another_is_tiled_as_the_engine_tiles_it_alone() -> void:
	for mode: int in [BLOB, CORNERS, SIDES]:
		for ground: int in 2:
			var engine := _layer(TileSets.blank(mode))
			TileSets.add_tile(engine.tile_set, -1)
			TileSets.add_shapes(engine.tile_set, 0)
			var ours := _layer(_pair(mode, 1 - ground, ground))
			var cells := _noise(AREA, 0.7)
			engine.set_cells_terrain_connect(cells, 0, 0)
			Tilewright.paint(ours, _noise(AREA.grow(1), 1), 0, ground)
			Tilewright.paint(ours, cells, 0, 1 - ground)
			for cell: Vector2i in _noise(AREA.grow(1), 1):
				var expected := tile_at(engine, cell) if cell in cells else Vector4i.ZERO
				expect(tile_at(ours, cell), expected, "mode %d, at %s" % [mode, cell])


func test_a_terrain_with_two_kinds_of_border_shows_the_one_that_is_there() -> void:
	var tile_set := _pair(SIDES, 1, 0)
	TileSets.add_shapes(tile_set, 1)
	var layer := _layer(tile_set)
	Tilewright.paint(layer, _noise(Rect2i(-1, -1, 3, 3), 1), 0, 0)
	Tilewright.paint(layer, [Vector2i(0, 0), Vector2i(9, 9)], 0, 1)
	var side := TileSet.CELL_NEIGHBOR_TOP_SIDE
	expect(layer.get_cell_tile_data(Vector2i(0, 0)).get_terrain_peering_bit(side), 0, "on ground")
	expect(layer.get_cell_tile_data(Vector2i(9, 9)).get_terrain_peering_bit(side), -1, "alone")


func test_real_tile_sets_keep_every_cell_whatever_the_order() -> void:
	var files := DirAccess.get_files_at("res://real")
	expect(files.is_empty(), false, "the real tile sets are missing")
	for file: String in files:
		if file.ends_with(".tres"):
			_check_order(load("res://real/" + file) as TileSet, file)
	for message: String in messages():
		expect(message.contains("has no tile for the shape"), true, message)


func test_cells_far_apart_are_tiled_as_if_one_by_one() -> void:
	var together := _layer(_blob())
	var singly := _layer(together.tile_set)
	var cells: Array[Vector2i] = []
	for corner: Vector2i in [Vector2i(-20, -20), Vector2i(30_000, 12), Vector2i(9, -30_000)]:
		cells.append_array(_noise(Rect2i(corner, Vector2i(12, 12)), 0.7))
	Tilewright.paint(together, cells, 0, 0)
	singly.set_cells_terrain_connect(cells, 0, 0)
	expect_same(tiles_of(together), tiles_of(singly), "the tiles")


func test_a_missing_shape_gets_its_nearest_and_one_warning_and_disturbs_nothing() -> void:
	var whole := _layer(_blob())
	var lacking := _layer(_blob())
	var source := lacking.tile_set.get_source(0) as TileSetAtlasSource
	source.remove_tile(BLOB_FILL)
	source.remove_tile(ALONE)
	var cells := _noise(Rect2i(0, 0, 3, 3), 1) + [Vector2i(9, 9)]
	for layer: TileMapLayer in [whole, lacking]:
		Tilewright.paint(layer, cells, 0, 0)
	expect(messages().size(), 1, "the number of warnings")
	var middle := lacking.get_cell_tile_data(Vector2i(1, 1))
	var unmarked := TileSets.bits_of(middle).filter(
		func(bit: int) -> bool: return middle.get_terrain_peering_bit(bit) == -1
	)
	expect(unmarked.size(), 1, "the marks that the fallback lacks")
	for cell: Vector2i in cells:
		expect(Tilewright.terrain_at(lacking, cell), 0, "the terrain at %s" % cell)
		if cell not in [Vector2i(1, 1), Vector2i(9, 9)]:
			expect(tile_at(lacking, cell), tile_at(whole, cell), "the tile at %s" % cell)


func test_a_thin_line_of_a_corner_set_with_no_blank_tile_is_drawn_with_the_fill() -> void:
	var layer := _layer(TileSets.blank(CORNERS))
	TileSets.add_shapes(layer.tile_set, 0)
	(layer.tile_set.get_source(0) as TileSetAtlasSource).remove_tile(ALONE)
	Tilewright.paint(layer, _noise(Rect2i(0, 0, 5, 1), 1), 0, 0)
	expect(layer.get_used_cells_by_id(0, Vector2i(15, 0)).size(), 5, "the number of fills")
	expect(messages().size(), 1, "the number of warnings")


func test_variants_go_by_probability_and_those_placed_by_hand_stay() -> void:
	var tile_set := _blob()
	for probability: float in [0.25, 0.0]:
		var data := TileSets.add_tile(tile_set, 0)
		data.probability = probability
		for bit: int in TileSets.bits_of(data):
			data.set_terrain_peering_bit(bit, 0)
	var layer := _layer(tile_set)
	Tilewright.paint(layer, _noise(Rect2i(0, 0, 102, 102), 1), 0, 0)
	var rare := layer.get_used_cells_by_id(0, Vector2i(15, 2))
	expect(absi(rare.size() - 2000) < 150, true, "%d of 10,000 are rare" % rare.size())
	expect(layer.get_used_cells_by_id(0, Vector2i(0, 3)), [], "those of probability 0")

	layer.set_cell(Vector2i(5, 5), 0, Vector2i(0, 3))
	var before := tiles_of(layer)
	layer.set_cell(rare[0], 0, BLOB_FILL)
	Tilewright.paint(layer, [rare[0] + Vector2i.RIGHT], 0, 0)
	expect(layer.get_cell_atlas_coords(rare[0]), BLOB_FILL, "a neighbour that is right")
	Tilewright.retile(layer)
	expect_same(tiles_of(layer), before, "the re-tiled layer")


func test_tiles_of_no_terrain_are_left_alone_until_painted_over() -> void:
	var layer := _layer(_blob())
	TileSets.add_tile(layer.tile_set, -1)
	var door := Vector2i(15, 2)
	layer.set_cell(Vector2i(1, 0), 0, door)
	Tilewright.paint(layer, [Vector2i(0, 0), Vector2i(2, 0)], 0, 0)
	Tilewright.retile(layer)
	expect(layer.get_cell_atlas_coords(Vector2i(1, 0)), door, "the door")
	expect(layer.get_cell_atlas_coords(Vector2i(0, 0)), ALONE, "the tile beside it")
	expect(Tilewright.terrain_at(layer, Vector2i(1, 0)), -1, "its terrain")
	Tilewright.paint(layer, [Vector2i(1, 0)], 0, -1)
	expect(layer.get_used_cells().size(), 2, "the cells left")


func test_retiling_a_rectangle_changes_nothing_outside_it() -> void:
	var layer := _layer(_blob())
	var engine := _layer(layer.tile_set)
	var cells := _noise(AREA, 0.7)
	engine.set_cells_terrain_connect(cells, 0, 0)
	for cell: Vector2i in cells:
		layer.set_cell(cell, 0, ALONE)
	for part: Rect2i in [Rect2i(-2, -3, 5, 4), Rect2i(-2, -3, 9000, 9000)]:
		Tilewright.retile(layer, part)
		for cell: Vector2i in cells:
			var expected := tile_at(engine, cell) if part.has_point(cell) else Vector4i.ZERO
			expect(tile_at(layer, cell), expected, "the tile at %s" % cell)


func test_an_image_fills_as_its_cells_would_be_painted() -> void:
	var layer := _layer(_blob())
	var engine := _layer(layer.tile_set)
	var cells := _noise(AREA, 0.6)
	engine.set_cells_terrain_connect(cells, 0, 0)
	var image := Image.create_empty(AREA.size.x, AREA.size.y, false, Image.FORMAT_RGB8)
	for cell: Vector2i in cells:
		image.set_pixelv(cell - AREA.position, Color.SADDLE_BROWN)
	Tilewright.paint(layer, _noise(AREA, 0.5), 0, 0)
	Tilewright.fill_image(layer, image, {Color.SADDLE_BROWN: "Terrain 0"}, AREA.position)
	expect_same(tiles_of(layer), tiles_of(engine), "the tiles")
	Tilewright.clear(layer)
	expect(layer.get_used_cells(), [], "the cleared layer")


func test_linked_layers_with_no_bounds_have_no_seam() -> void:
	for shape: TileSet.TileShape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_HEXAGON]:
		var whole := _layer(TileSets.blank(BLOB, 1, shape))
		TileSets.add_shapes(whole.tile_set, 0)
		var upper := _layer(whole.tile_set)
		var lower := _layer(whole.tile_set)
		lower.position = whole.map_to_local(Vector2i(0, 21)) - whole.map_to_local(Vector2i.ZERO)
		Tilewright.link(upper, lower)
		var above := _noise(Rect2i(0, 0, 21, 21), 0.7)
		var below := _noise(Rect2i(0, 21, 21, 21), 0.7)
		var in_lower := func(cell: Vector2i) -> Vector2i:
			return lower.local_to_map(whole.map_to_local(cell) - lower.position)
		whole.set_cells_terrain_connect(above + below, 0, 0)
		Tilewright.paint(upper, above + _noise(Rect2i(0, 20, 21, 1), 1), 0, 0)
		Tilewright.paint(lower, below.map(in_lower), 0, 0)
		for x: int in 21:
			if Vector2i(x, 20) not in above:
				Tilewright.erase(upper, [Vector2i(x, 20)])
		var joined := tiles_of(upper)
		for cell: Vector2i in below:
			joined[cell] = tile_at(lower, in_lower.call(cell))
		expect_same(joined, tiles_of(whole), "shape %d" % shape)


func test_the_layer_follows_edits_but_not_what_it_came_with() -> void:
	var layer := TilewrightLayer.new()
	layer.tile_set = _blob()
	layer.set_cell(Vector2i(40, 40), 0, BLOB_FILL)
	root.add_child(layer)
	var engine := _layer(layer.tile_set)
	var cells := _noise(AREA, 0.7)
	engine.set_cells_terrain_connect(cells.slice(9), 0, 0)
	engine.set_cell(Vector2i(40, 40), 0, BLOB_FILL)
	for cell: Vector2i in cells:
		layer.set_cell(cell, 0, BLOB_FILL)
	await process_frame
	layer.hide()
	cells.slice(0, 9).map(layer.erase_cell)
	await process_frame
	await process_frame
	expect_same(tiles_of(layer), tiles_of(engine), "the tiles")
	layer.auto_retile = false
	layer.set_cell(Vector2i(50, 50), 0, BLOB_FILL)
	layer.update_internals()
	expect(layer.get_cell_atlas_coords(Vector2i(50, 50)), BLOB_FILL, "with auto_retile off")


func test_neighbours_are_saved_with_the_scene() -> void:
	var scene := Node2D.new()
	var tile_set := _blob()
	for x: int in 2:
		var layer := TilewrightLayer.new()
		layer.tile_set = tile_set
		layer.position.x = 16 * x
		layer.neighbours.assign(scene.get_children())
		scene.add_child(layer)
		layer.owner = scene
	var saved := PackedScene.new()
	saved.pack(scene)
	scene.free()
	root.add_child(saved.instantiate())
	var engine := _layer(tile_set)
	engine.set_cells_terrain_connect([Vector2i(0, 0), Vector2i(1, 0)], 0, 0)
	var layers := root.get_child(0).get_children()
	for layer: TileMapLayer in layers:
		layer.set_cell(Vector2i.ZERO, 0, BLOB_FILL)
		layer.update_internals()
	for x: int in 2:
		expect(tile_at(layers[x], Vector2i.ZERO), tile_at(engine, Vector2i(x, 0)), "tile %d" % x)


func test_a_tile_set_that_changes_is_read_again() -> void:
	var layer := _layer(_blob())
	Tilewright.paint(layer, [Vector2i.ZERO], 0, 0)
	TileSets.add_tile(layer.tile_set, 0)
	(layer.tile_set.get_source(0) as TileSetAtlasSource).get_tile_data(ALONE, 0).probability = 0
	Tilewright.paint(layer, [Vector2i.ZERO], 0, 0)
	expect(layer.get_cell_atlas_coords(Vector2i.ZERO), Vector2i(15, 2), "the tile")


func test_bad_input_is_named_and_changes_nothing() -> void:
	var layer := _layer(_blob())
	layer.tile_set.add_terrain(0)
	var one := Rect2i(0, 0, 1, 1)
	var calls: Dictionary[String, Callable] = {
		"is null": Tilewright.paint.bind(null, [], 0, 0),
		"no tile set": Tilewright.retile.bind(_layer(null)),
		"no terrain 7": Tilewright.paint.bind(layer, [Vector2i.ZERO], 0, 7),
		"has no tile of": Tilewright.paint.bind(layer, [Vector2i.ZERO], 0, 1),
		"no Vector2i": Tilewright.paint.bind(layer, [Vector2i.ZERO, "a"], 0, 0),
		'no material "mud"': Tilewright.paint_material.bind(layer, [Vector2i.ZERO], "mud"),
		"2 bytes": Tilewright.fill.bind(layer, one, PackedByteArray([1, 1])),
		"the byte 9": Tilewright.fill.bind(layer, one, PackedByteArray([9])),
		"an image": Tilewright.fill_image.bind(layer, Image.new(), {}),
		"another tile set": Tilewright.link.bind(layer, _layer(_blob())),
		"format 2": _retile_with.bind('{"format": 2}'),
		"damaged": _retile_with.bind('{"format": 1, "materials": [{"name": 3}]}'),
		"export again": _retile_with.bind("{"),
	}
	for words: String in calls:
		expect(calls[words].call() != OK, true, words)
		var heard := messages()
		expect(heard.size() == 1 and heard[0].contains(words), true, "%s in %s" % [words, heard])
	expect(layer.get_used_cells(), [], "the cells")


func _retile_with(metadata: String) -> Error:
	var layer := _layer(_blob())
	layer.tile_set.set_meta("tilewright_project", metadata)
	return Tilewright.retile(layer)


func _check_order(tile_set: TileSet, file: String) -> void:
	var names := Tilewright.materials(tile_set)
	var bytes := PackedByteArray()
	var singly := _layer(tile_set)
	var wanted: Dictionary[Vector2i, int] = {}
	for stroke: int in 120:
		var byte := _random.randi_range(0, names.size())
		var corner := Vector2i(_random.randi_range(0, 11), _random.randi_range(0, 11))
		var cells := _noise(Rect2i(corner, Vector2i(3, 3)), 0.9)
		Tilewright.paint_material(singly, cells, names[byte - 1] if byte else "")
		for cell: Vector2i in cells:
			wanted[cell] = byte
	for index: int in 14 * 14:
		@warning_ignore("integer_division")
		var cell := Vector2i(index % 14, index / 14)
		var byte: int = wanted.get(cell, 0)
		bytes.append(byte)
		expect(Tilewright.material_at(singly, cell), names[byte - 1] if byte else "", file)
	var at_once := _layer(tile_set)
	Tilewright.fill(at_once, Rect2i(0, 0, 14, 14), bytes)
	expect_same(tiles_of(singly), tiles_of(at_once), file)


func _layer(tile_set: TileSet) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	root.add_child(layer)
	return layer


func _blob() -> TileSet:
	var tile_set := TileSets.blank(BLOB)
	TileSets.add_shapes(tile_set, 0)
	return tile_set


## The first tile is the ground's fill.
func _pair(mode: int, top: int, ground: int) -> TileSet:
	var tile_set := TileSets.blank(mode, 2)
	var data := TileSets.add_tile(tile_set, ground)
	for bit: int in TileSets.bits_of(data):
		data.set_terrain_peering_bit(bit, ground)
	TileSets.add_shapes(tile_set, top, ground)
	return tile_set


func _noise(area: Rect2i, share: float) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			if _random.randf() <= share:
				cells.append(Vector2i(x, y))
	return cells
