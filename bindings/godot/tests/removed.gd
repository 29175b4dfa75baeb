extends "suite.gd"
## Opens the scene that the editor saved, in a project that the add-on has been taken out of.


func test_the_saved_scene_shows_the_same_tiles_without_the_addon() -> void:
	expect(DirAccess.dir_exists_absolute("res://addons"), false, "whether the add-on is there")
	var scene := (load("res://level/map.tscn") as PackedScene).instantiate()
	root.add_child(scene)
	var tiles := scene.find_children("*", "TileMapLayer").map(tiles_of)
	var painted: Variant = bytes_to_var(FileAccess.get_file_as_bytes("res://painted.bin"))
	expect(tiles == painted, true, "whether the tiles are those that were painted")
	for message: String in messages():
		expect(message.contains("tilewright_layer.gd") or message.contains("uid"), true, message)
