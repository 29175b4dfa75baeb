extends "suite.gd"
## Holds the add-on to the Rust library on generated projects.
##
## Each folder of `res://cases` is an export of one map after each of some steps of editing, with
## the edits in `case.json`. The same edits, made here in every way that there is, must give the
## tiles of each export.

const Map := preload("../addons/tilewright/core/map.gd")
const Planes := preload("../addons/tilewright/core/planes.gd")
const Journal := preload("../addons/tilewright/core/journal.gd")


class Case:
	var folder: String
	var area: Rect2i
	var is_bounded: bool
	## For each step, the material of each cell that it sets. The first sets them all.
	var steps: Array[Dictionary] = []

	func _init(name: String) -> void:
		folder = "res://cases/" + name
		var data: Dictionary = JSON.parse_string(
			FileAccess.get_file_as_string(folder + "/case.json")
		)
		area = Rect2i(data["area"][0], data["area"][1], data["area"][2], data["area"][3])
		is_bounded = data["is_bounded"]
		for edits: Array in data["steps"]:
			steps.append({})
			for edit: Array in edits:
				steps[-1][area.position + Vector2i(edit[0], edit[1])] = edit[2]

	func open(step: int) -> Node2D:
		return (load("%s/step%d.tscn" % [folder, step]) as PackedScene).instantiate()


var _cases: Array[Case] = []
## By folder, the tiles after each step.
var _expected: Dictionary[String, Array] = {}


func _init() -> void:
	for name: String in DirAccess.get_directories_at("res://cases"):
		var case := Case.new(name)
		_cases.append(case)
		_expected[case.folder] = []
		for step: int in case.steps.size():
			var scene := case.open(step)
			_expected[case.folder].append(_picture(scene))
			scene.free()


func test_edits_to_an_exported_scene_give_the_next_export() -> void:
	expect(_cases.is_empty(), false, "the cases are missing")
	for case: Case in _cases:
		var scene := _open(case, 0)
		for step: int in range(1, case.steps.size()):
			var planes := _planes(scene)
			_paint(planes[step % planes.size()], case.steps[step])
			_compare(scene, case, step)
		Tilewright.retile(_planes(scene)[0])
		_compare(scene, case, -1)


func test_edits_of_one_cell_at_a_time_give_the_next_export() -> void:
	for case: Case in _cases:
		var scene := _open(case, 0)
		for step: int in range(1, case.steps.size()):
			for cell: Vector2i in case.steps[step]:
				Tilewright.paint_material(_planes(scene)[0], [cell], case.steps[step][cell])
			_compare(scene, case, step)


func test_a_new_layer_filled_from_bytes_gives_the_export_and_reads_back() -> void:
	for case: Case in _cases:
		var layer := _like(_planes(_open(case, 0))[0])
		var names := Tilewright.materials(layer.tile_set)
		var cells := {}
		for step: int in case.steps.size():
			cells.merge(case.steps[step], true)
			var bytes := PackedByteArray(
				cells.values().map(func(it: String) -> int: return names.find(it) + 1)
			)
			Tilewright.fill(layer, case.area, bytes)
			_compare(layer, case, step)
		for cell: Vector2i in cells:
			expect(Tilewright.material_at(layer, cell), cells[cell], "%s, %s" % [case.folder, cell])


func test_any_tile_placed_by_hand_paints_its_material_and_can_be_undone() -> void:
	for case: Case in _cases:
		var layer := _like(_planes(_open(case, 0))[0])
		var journals: Array[Journal] = []
		# For each step, what one of Godot's tools would put back.
		var replaced: Array[Dictionary] = []
		for step: int in case.steps.size():
			Journal.current = Journal.new()
			replaced.append({})
			for cell: Vector2i in case.steps[step]:
				var wanted: String = case.steps[step][cell]
				Tilewright.erase(layer, [cell])
				if wanted:
					replaced[step].get_or_add(cell, tile_at(layer, cell))
					layer.set_cell(cell, _source_of(layer.tile_set, wanted), Vector2i.ZERO)
					layer.update_internals()
			_compare(layer, case, step)
			Journal.current.close()
			journals.append(Journal.current)
		Journal.current = null
		for step: int in range(case.steps.size() - 1, 0, -1):
			for cell: Vector2i in replaced[step]:
				var tile: Vector4i = replaced[step][cell]
				layer.set_cell(cell, tile.x, Vector2i(tile.y, tile.z), tile.w)
			journals[step].undo()
			_compare(layer, case, step - 1)
		journals[1].redo()
		_compare(layer, case, 1)


func test_tiles_copied_onto_each_plane_are_taken_as_they_are() -> void:
	for case: Case in _cases:
		var scene := _open(case, 0)
		var copied := _open(case, 0)
		for step: int in range(1, case.steps.size()):
			_paint(_planes(copied)[0], case.steps[step])
			_paint(_planes(scene)[0], case.steps[step])
			_paint(_planes(scene)[0], case.steps[0])
			_update(scene)
			for plane: TileMapLayer in _planes(copied):
				var twin: TileMapLayer = scene.get_node(copied.get_path_to(plane))
				twin.tile_map_data = plane.tile_map_data
			_compare(scene, case, step)


func test_linked_chunks_have_no_seam() -> void:
	for case: Case in _cases:
		if not case.is_bounded:
			_check_chunks(case)


func test_every_layout_gives_the_same_picture() -> void:
	for case: Case in _cases:
		var model := _planes(_open(case, 0))[0]
		if model.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE and not case.is_bounded:
			for layout: int in 6:
				_check_layout(case, model, layout as TileSet.TileLayout)


func test_a_saved_scene_has_the_planes_that_were_made() -> void:
	for case: Case in _cases:
		var scene := _open(case, 0)
		for step: int in range(1, case.steps.size()):
			_paint(_planes(scene)[0], case.steps[step])
			var saved := PackedScene.new()
			saved.pack(scene)
			scene = saved.instantiate()
			root.add_child(scene)
			_compare(scene, case, step)


func test_water_from_the_terrain_brush_makes_nothing_solid_under_sand() -> void:
	var level := (load("res://level/map.tscn") as PackedScene).instantiate()
	root.add_child(level)
	var water: TileMapLayer = level.get_node("ground water")
	var before := _picture(level)
	var shore := Vector2i(10, 0)
	expect(Tilewright.material_at(water, shore + Vector2i.DOWN), "sand", "what lies beside it")
	var terrain_set := Tilewright.terrain_set_at(water, shore)
	Tilewright.erase(water, [shore])
	_update(level)
	water.set_cells_terrain_connect([shore], terrain_set, 0)
	var beneath := water.get_cell_tile_data(shore + Vector2i.DOWN)
	expect(beneath.get_collision_polygons_count(0), 1, "the shapes that the engine leaves")
	_update(level)
	expect_same(_picture(level), before, "the level")


## Four chunks, with a margin round the map for the fringe of a dual grid.
func _check_chunks(case: Case) -> void:
	var model := _planes(_open(case, 0))[0]
	var origin: Vector2i = Planes.settings_of(model)["origin"]
	var world := Node2D.new()
	root.add_child(world)
	var side := (case.area.end / 4 + Vector2i.ONE) * 2
	var chunks: Dictionary[Vector2i, TileMapLayer] = {}
	for corner: Vector2i in [Vector2i.ZERO, Vector2i(side.x, 0), Vector2i(0, side.y), side]:
		var chunk := _like(model)
		chunk.reparent(world)
		chunk.position += model.map_to_local(corner) - model.map_to_local(Vector2i.ZERO)
		var margin := Vector2i(int(corner.x == 0), int(corner.y == 0))
		Tilewright.set_bounds(chunk, Rect2i(-margin, side + margin))
		Tilewright.set_seed(chunk, Planes.settings_of(model)["seed"], origin + corner)
		chunks.values().map(Tilewright.link.bind(chunk))
		chunks[corner] = chunk
	for step: int in case.steps.size():
		for corner: Vector2i in chunks:
			var edits := {}
			for cell: Vector2i in case.steps[step]:
				if Rect2i(corner, side).has_point(cell):
					edits[cell - corner] = case.steps[step][cell]
			_paint(chunks[corner], edits)
		_compare(world, case, step)


func _check_layout(case: Case, model: TileMapLayer, layout: TileSet.TileLayout) -> void:
	var layer := _like(model)
	var frame := layer.position
	layer.tile_set = model.tile_set.duplicate(true)
	layer.tile_set.tile_layout = layout
	# Hexagons are counted from a row or column that is not shifted.
	var anchors: Array[Vector2i] = []
	for tile_set: TileSet in [model.tile_set, layer.tile_set]:
		var is_offset := tile_set.tile_layout == TileSet.TILE_LAYOUT_STACKED_OFFSET
		var step := Vector2i.RIGHT if tile_set.tile_offset_axis else Vector2i.DOWN
		anchors.append(step * int(is_offset and tile_set.tile_shape == TileSet.TILE_SHAPE_HEXAGON))
	layer.position += model.map_to_local(anchors[0]) - layer.map_to_local(anchors[1])
	var settings := Planes.settings_of(model)
	Tilewright.set_seed(layer, settings["seed"], settings["origin"] + anchors[0] - anchors[1])
	for step: int in case.steps.size():
		var edits := {}
		for cell: Vector2i in case.steps[step]:
			edits[Tilewright.cell_at(layer, frame + model.map_to_local(cell))] = (
				case.steps[step][cell]
			)
		_paint(layer, edits)
		_compare(layer, case, step, "layout %d" % layout)


func _open(case: Case, step: int) -> Node2D:
	var scene := case.open(step)
	root.add_child(scene)
	return scene


## An empty layer with the tile set and the settings of an exported one.
func _like(model: TileMapLayer) -> TileMapLayer:
	var layer := TilewrightLayer.new()
	layer.tile_set = model.tile_set
	layer.transform = Map.new(model).planes.transform()
	var settings := Planes.settings_of(model).duplicate()
	settings.erase("layer")
	settings.erase("materials")
	layer.set_meta(Planes.KEY, settings)
	root.add_child(layer)
	return layer


func _paint(layer: TileMapLayer, edits: Dictionary) -> void:
	for name: String in Tilewright.materials(layer.tile_set) + PackedStringArray([""]):
		var cells := edits.keys().filter(func(cell: Vector2i) -> bool: return edits[cell] == name)
		Tilewright.paint_material(layer, cells, name)


func _compare(node: Node, case: Case, step: int, detail := "") -> void:
	_update(node)
	var expected: Dictionary = _expected[case.folder][step]
	expect_same(_picture(node), expected, "%s, step %d %s" % [case.folder, step, detail])


func _update(node: Node) -> void:
	for plane: TileMapLayer in _planes(node):
		plane.update_internals()


static func _source_of(tile_set: TileSet, material: String) -> int:
	for index: int in tile_set.get_source_count():
		if tile_set.get_source(tile_set.get_source_id(index)).resource_name == material:
			return tile_set.get_source_id(index)
	return -1


## In the order in which they are drawn.
static func _planes(node: Node) -> Array[TileMapLayer]:
	var behind: Array[TileMapLayer] = []
	var planes: Array[TileMapLayer] = []
	if node is TileMapLayer:
		planes.append(node)
	for child: Node2D in node.get_children():
		(behind if child.show_behind_parent else planes).append_array(_planes(child))
	return behind + planes


## The tiles that are drawn at each pixel position, from the lowest up.
static func _picture(node: Node) -> Dictionary:
	var picture := {}
	for plane: TileMapLayer in _planes(node):
		for cell: Vector2i in plane.get_used_cells():
			var stack: Array = picture.get_or_add(plane.to_global(plane.map_to_local(cell)), [])
			stack.append(tile_at(plane, cell))
	return picture
