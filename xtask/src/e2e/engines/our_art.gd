# For each `SCENE,WIDTH,HEIGHT` after `--`, draws that much of the scene into a picture beside it,
# and saves the scene and its tile set again, as the editor would.
extends SceneTree


func _initialize() -> void:
	# Animated tiles stay on their first frame.
	Engine.time_scale = 0.0
	for argument: String in OS.get_cmdline_user_args():
		var parts := argument.split(",")
		var scene: Node = (load(parts[0]) as PackedScene).instantiate(
			PackedScene.GEN_EDIT_STATE_MAIN
		)
		var packed := PackedScene.new()
		packed.pack(scene)
		ResourceSaver.save(packed, parts[0])
		ResourceSaver.save((scene.get_child(0) as TileMapLayer).tile_set)

		var viewport := SubViewport.new()
		viewport.size = Vector2i(int(parts[1]), int(parts[2]))
		viewport.transparent_bg = true
		viewport.canvas_item_default_texture_filter = (
			Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
		)
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		viewport.add_child(scene)
		root.add_child(viewport)
		await process_frame
		await process_frame
		await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png(parts[0].get_basename() + ".png")
		viewport.free()
	quit()
