extends "suite.gd"
## Plays the demo, and leaves a picture of it.


func test_the_digger_stands_on_the_earth_and_digs_through_it() -> void:
	var game := (load("res://demo/dig.tscn") as PackedScene).instantiate()
	root.add_child(game)
	var cave: TileMapLayer = game.get_node("Cave")
	var digger: CharacterBody2D = game.get_node("Digger")
	await _hold("ui_cancel", 30)
	expect(digger.is_on_floor(), true, "whether it has landed")
	var start := Tilewright.cell_at(cave, digger.global_position)
	var below := start + Vector2i.DOWN
	expect(Tilewright.material_at(cave, start), "cave", "where it stands")
	expect(Tilewright.material_at(cave, below), "earth", "what it stands on")

	await _hold("ui_down", 60)
	await _hold("ui_right", 150)
	var way := Tilewright.cell_at(cave, digger.global_position) - start
	expect(way.x >= 8 and way.y >= 2, true, "whether %s is far enough" % way)
	expect(Tilewright.material_at(cave, below), "cave", "what it stood on")

	RenderingServer.force_draw()
	root.get_texture().get_image().save_png("res://demo.png")


func _hold(action: StringName, frames: int) -> void:
	RenderingServer.render_loop_enabled = false
	Input.action_press(action)
	for frame: int in frames:
		await physics_frame
	Input.action_release(action)
