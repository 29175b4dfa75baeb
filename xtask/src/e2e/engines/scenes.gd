# Says what Godot 4 makes of scenes. Beside each one named after `--`, it writes NAME.saved.tscn as
# the engine saves it, and draws its tile layers alone into NAME.drawn.png. `res://odd.tscn` is
# first made here.
extends SceneTree


func _initialize() -> void:
	# The sample projects come without their scripts and sounds.
	ResourceLoader.set_abort_on_missing_resources(false)
	for path: String in OS.get_cmdline_user_args():
		if path == "res://odd.tscn":
			save(odd_scene(), path)
		var scene: Node = (load(path) as PackedScene).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		var layers: Array[TileMapLayer] = []
		layers.assign(scene.find_children("*", "TileMapLayer", true, false))
		save(scene, path.get_basename() + ".saved.tscn")
		await draw(scene, layers, path.get_basename() + ".drawn.png")
	quit()


func save(scene: Node, path: String) -> void:
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)


func draw(scene: Node, layers: Array[TileMapLayer], path: String) -> void:
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	for node: Node in [scene] + scene.find_children("*", "", true, false):
		if node is Node2D:
			(node as Node2D).scale = Vector2.ONE
		if node is Camera2D:
			(node as Camera2D).enabled = false
		elif node is CanvasItem and node is not TileMapLayer:
			(node as CanvasItem).self_modulate.a = 0.0
	var viewport := SubViewport.new()
	viewport.transparent_bg = true
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.add_child(scene)
	root.add_child(viewport)
	await process_frame

	var bounds := Rect2()
	for layer: TileMapLayer in layers:
		if layer.is_visible_in_tree() and layer.get_used_rect().has_area():
			var cells := layer.get_used_rect()
			var size := layer.tile_set.tile_size
			var own := layer.global_transform * Rect2(cells.position * size, cells.size * size)
			bounds = bounds.merge(own) if bounds.has_area() else own
	viewport.size = bounds.size
	viewport.canvas_transform = Transform2D(0.0, -bounds.position)
	await process_frame
	await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png(path)
	viewport.free()


# Every way to flip, shift, tint and stack a tile, with tiles that are larger than their cells.
func odd_scene() -> Node2D:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = load("res://odd.png")
	atlas.margins = Vector2i(3, 1)
	atlas.separation = Vector2i(2, 4)
	var tiles := TileSet.new()
	tiles.add_source(atlas, 5)
	var places: Array[Vector2i] = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1)]
	atlas.create_tile(places[0])
	atlas.create_tile(places[1], Vector2i(2, 1))
	atlas.create_tile(places[2], Vector2i(1, 2))
	for place: Vector2i in places:
		for bits: int in range(1, 8):
			var tile := atlas.get_tile_data(place, atlas.create_alternative_tile(place))
			tile.flip_h = bits & 1
			tile.flip_v = bits & 2
			tile.transpose = bits & 4
			tile.texture_origin = Vector2i(bits, -3)
			tile.z_index = bits % 3 - 1
			tile.modulate = Color(1.0, 0.5, 1.0) if bits == 5 else Color.WHITE

	var scene := Node2D.new()
	scene.name = "Odd"
	scene.position = Vector2(7, -5)
	seed(1)
	for number: int in 3:
		var layer := TileMapLayer.new()
		layer.name = "Layer%d" % number
		layer.tile_set = tiles
		layer.position = Vector2(3, 9) * number
		layer.z_index = -number % 2
		layer.y_sort_enabled = number == 2
		layer.self_modulate = Color(0.5, 1.0, 1.0) if number == 1 else Color.WHITE
		for count: int in 150:
			var alternative := randi_range(0, 7) | randi_range(0, 7) << 12
			var cell := Vector2i(randi_range(-18, 18), randi_range(-8, 8))
			layer.set_cell(cell, 5, places.pick_random(), alternative)
		# These bound the picture.
		layer.set_cell(Vector2i(-22, -12), 5, places[0])
		layer.set_cell(Vector2i(22, 12), 5, places[0])
		scene.add_child(layer)
		layer.owner = scene
	return scene
