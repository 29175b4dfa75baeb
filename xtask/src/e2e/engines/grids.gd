# Holds exports of isometric and hex maps to the engine's own idea of those grids. It draws the
# scene named after `--` into drawn.png, at the size given next. For each export whose name is
# given after that, it repaints the terrains, measures the collision shapes, and prints
# "NAME: N cases", counting each set of peering bits; on hexes, once for each parity.
extends SceneTree

var faults: int = 0


func _initialize() -> void:
	Engine.time_scale = 0.0
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var scene: Node = (load(arguments[0]) as PackedScene).instantiate()
	var view := SubViewport.new()
	view.size = Vector2i(int(arguments[1]), int(arguments[2]))
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(scene)
	root.add_child(view)
	for name: String in arguments.slice(3):
		var cases: Dictionary = {}
		for layer: TileMapLayer in scene.get_node(name).find_children("*", "TileMapLayer"):
			repaint(layer, cases)
			measure_shapes(layer)
		print("%s: %d cases" % [name, cases.size()])
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://drawn.png")
	quit(mini(faults, 1))


func fail(layer: TileMapLayer, cell: Vector2i, fault: String) -> void:
	faults += 1
	if faults <= 10:
		printerr("%s, %s, %s: %s" % [layer.get_parent().name, layer.name, cell, fault])


func bits(tile: TileData) -> int:
	var all: int = 0
	for bit: int in 16:
		if tile != null and tile.is_valid_terrain_peering_bit(bit):
			all |= int(tile.get_terrain_peering_bit(bit) == tile.terrain) << bit
	return all


# On a blank layer, so that no saved tile can guide the solver.
func repaint(layer: TileMapLayer, cases: Dictionary) -> void:
	var tiles: TileSet = layer.tile_set
	for group: int in tiles.get_terrain_sets_count():
		# The solver closes the gaps of a dual grid, so it cannot be the judge of one.
		if tiles.get_terrain_set_mode(group) == TileSet.TERRAIN_MODE_MATCH_CORNERS:
			continue
		var cells: Array[Vector2i] = layer.get_used_cells().filter(
			func(cell: Vector2i) -> bool: return layer.get_cell_tile_data(cell).terrain_set == group
		)
		var blank := TileMapLayer.new()
		blank.tile_set = tiles
		blank.set_cells_terrain_connect(cells, group, 0)
		for cell: Vector2i in cells:
			var saved: int = bits(layer.get_cell_tile_data(cell))
			var chosen: int = bits(blank.get_cell_tile_data(cell))
			if saved != chosen:
				fail(layer, cell, "it has the bits %d, and the engine chose %d" % [saved, chosen])
			var is_hex: bool = tiles.tile_shape == TileSet.TILE_SHAPE_HEXAGON
			cases[Vector2i(saved, cell[1 - tiles.tile_offset_axis] & int(is_hex))] = true
		blank.free()


# A shape must end half-way to each neighbour.
func measure_shapes(layer: TileMapLayer) -> void:
	for cell: Vector2i in layer.get_used_cells():
		var tile: TileData = layer.get_cell_tile_data(cell)
		if tile.get_collision_polygons_count(0) == 0:
			# The copies that lie beneath moss are never dealt.
			if tile.get_custom_data("material") == "rock" and tile.probability > 0.0:
				fail(layer, cell, "it has no shape")
			continue
		var shape: PackedVector2Array = tile.get_collision_polygon_points(0, 0)
		for other: Vector2i in layer.get_surrounding_cells(cell):
			var step: Vector2 = layer.map_to_local(other) - layer.map_to_local(cell)
			var reaches: bool = Geometry2D.is_point_in_polygon(step * 0.48, shape)
			if not reaches or Geometry2D.is_point_in_polygon(step * 0.52, shape):
				fail(layer, cell, "its shape does not end half-way to %s" % other)
