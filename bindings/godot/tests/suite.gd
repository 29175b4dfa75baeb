extends SceneTree
## Runs the `test_` methods of the script that extends it, and exits with 1 if one fails.
## Any error or warning that a test does not take with [method messages] fails it.


class Messages:
	extends Logger

	var heard := PackedStringArray()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		heard.append(code + rationale)


var _messages := Messages.new()
var _failures := PackedStringArray()


func _initialize() -> void:
	_run.call_deferred()


func expect(actual: Variant, expected: Variant, what: String) -> void:
	if actual != expected:
		_failures.append("%s: %s, and not %s" % [what, actual, expected])


## Fails with the first key at which two dictionaries differ.
func expect_same(actual: Dictionary, expected: Dictionary, what: String) -> void:
	for key: Variant in {} if actual == expected else actual.merged(expected):
		if actual.get(key) != expected.get(key):
			expect(actual.get(key), expected.get(key), "%s, at %s" % [what, key])
			return


## The errors and warnings since it was last asked.
func messages() -> PackedStringArray:
	var heard := _messages.heard
	_messages.heard = PackedStringArray()
	return heard


static func tile_at(layer: TileMapLayer, cell: Vector2i) -> Vector4i:
	var place := layer.get_cell_atlas_coords(cell)
	var alternative := layer.get_cell_alternative_tile(cell)
	return Vector4i(layer.get_cell_source_id(cell), place.x, place.y, alternative)


static func tiles_of(layer: TileMapLayer) -> Dictionary:
	var tiles := {}
	for cell: Vector2i in layer.get_used_cells():
		tiles[cell] = tile_at(layer, cell)
	return tiles


func _run() -> void:
	OS.add_logger(_messages)
	var failed := false
	for method: Dictionary in get_method_list():
		var test: String = method["name"]
		if test.begins_with("test_"):
			await call(test)
			expect(messages(), PackedStringArray(), "the messages are")
			print("%s: %s" % ["FAILED" if _failures else "ok", test.substr(5).replace("_", " ")])
			for failure: String in _failures.slice(0, 8):
				print("  ", failure)
			failed = failed or not _failures.is_empty()
			_failures.clear()
			for node: Node in root.get_children():
				node.free()
	OS.remove_logger(_messages)
	quit(int(failed))
