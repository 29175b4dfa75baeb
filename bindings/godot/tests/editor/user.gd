@tool
extends EditorPlugin
## Paints an export of the starter project with the mouse, undoes, saves and opens it again.

const Suite := preload("../suite.gd")

const LEVEL := "res://level/map.tscn"
## Open sea, in the top left of the level.
const SEA := Vector2i(1, 1)

var _has_failed := false
var _buttons := 0
var _scene: Node
var _layer: TileMapLayer


func _enter_tree() -> void:
	_run()


func _run() -> void:
	while not EditorInterface.get_edited_scene_root():
		await _frames(1)
	await _frames(10)
	# Drawing in software would take most of the time.
	RenderingServer.render_loop_enabled = false
	var messages := Suite.Messages.new()
	OS.add_logger(messages)
	EditorInterface.set_main_screen_editor("2D")
	await _select()
	await _use_palette()
	await _use_own_tools()
	await _save_and_reopen()
	OS.remove_logger(messages)
	_check(messages.heard.is_empty(), "the editor reports nothing")
	get_tree().quit(int(_has_failed))


func _use_palette() -> void:
	var opened := _tiles()
	var palette := _palette()
	make_bottom_panel_item_visible(palette)
	await _frames(3)
	var list: ItemList = palette.get_child(1)
	var grass := Tilewright.materials(_layer.tile_set).find("grass")
	await _drag([list.global_position + list.get_item_rect(grass).get_center()])
	await _drag(_points([SEA, SEA + Vector2i(5, 0)]))
	var stroke := range(6).map(func(x: int) -> Vector2i: return SEA + Vector2i(x, 0))
	_check(_all_are(stroke, "grass") and _is_settled(), "the palette paints a stack with no gaps")
	var painted := _tiles()
	await _drag(_points([Vector2i(9, 7), Vector2i(12, 9)]), MOUSE_BUTTON_RIGHT, KEY_SHIFT)
	_check(
		_all_are([Vector2i(12, 7), Vector2i(9, 9)], "") and _is_settled(), "it erases a rectangle"
	)
	_screenshot("palette")
	await _select("*grass*")
	_check(palette.is_visible_in_tree(), "it stays open when another layer is selected")
	await _undo_and_redo(painted, "a stroke of the palette")
	await _press(KEY_Z)
	await _press(KEY_Z)
	_check(_tiles() == opened, "undoing every stroke gives the scene as it was opened")


func _use_own_tools() -> void:
	hide_bottom_panel()
	EditorInterface.get_selection().clear()
	await _frames(3)
	await _select("*path*")
	var before := _tiles()
	var path := _layer.get_used_cells()[0]
	await _drag(_points([path]), MOUSE_BUTTON_LEFT, KEY_CTRL)
	await _drag(_points([SEA, SEA + Vector2i(3, 0), SEA + Vector2i(3, 2)]))
	var ends := [SEA, SEA + Vector2i(3, 2)]
	_check(_all_are(ends, _name_at(path)) and _is_settled(), "Godot's pencil paints a whole stack")
	await _undo_and_redo(before, "a stroke of Godot's pencil")

	before = _tiles()
	await _select("*sand*")
	await _drag(_points([Vector2i(9, 7), Vector2i(12, 7)]), MOUSE_BUTTON_RIGHT)
	_check(_all_are([Vector2i(10, 7)], "water") and _is_settled(), "erasing sand leaves water")
	await _undo_and_redo(before, "a stroke of Godot's eraser")
	_screenshot("own-tools")

	before = _tiles()
	await _drag(_points([SEA + Vector2i(0, 4), SEA + Vector2i(2, 6)]), MOUSE_BUTTON_LEFT, KEY_SHIFT)
	_check(
		_all_are([SEA + Vector2i(1, 5)], _name_at(SEA)) and _is_settled(), "Godot's line does too"
	)
	await _undo_and_redo(before, "a line")

	await _select("things")
	await _drag(_points([Vector2i(20, 0), Vector2i(22, 0)]))
	_check(_layer.get_child_count() == 3 and _is_settled(), "the planes that it lacks are made")


func _save_and_reopen() -> void:
	var before := _tiles()
	FileAccess.open("res://painted.bin", FileAccess.WRITE).store_buffer(var_to_bytes(before))
	EditorInterface.save_scene_as(LEVEL, false)
	# Godot 4.6 crashes if it reloads a scene in which any TileMapLayer is selected.
	EditorInterface.get_selection().clear()
	await _frames(3)
	EditorInterface.reload_scene_from_path(LEVEL)
	await _frames(5)
	var is_new := not is_instance_valid(_scene) or _scene != EditorInterface.get_edited_scene_root()
	await _select()
	make_bottom_panel_item_visible(_palette())
	await _frames(3)
	_check(is_new and _tiles() == before, "the saved scene opens again as it was")
	_screenshot("reopened")


func _undo_and_redo(before: Array, what: String) -> void:
	var after := _tiles()
	await _press(KEY_Z)
	var undone := _tiles()
	await _press(KEY_Z, KEY_SHIFT)
	_check(after != before and undone == before, "one undo takes back %s" % what)
	_check(_tiles() == after, "redo repeats it")


func _select(pattern := "*water*") -> void:
	_scene = EditorInterface.get_edited_scene_root()
	_layer = _scene.find_child(pattern)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(_layer)
	await _frames(4)


func _palette() -> Control:
	return EditorInterface.get_base_control().find_child("Tilewright", true, false)


func _tiles() -> Array:
	return _scene.find_children("*", "TileMapLayer").map(Suite.tiles_of)


func _name_at(cell: Vector2i) -> String:
	return Tilewright.material_at(_layer, cell)


func _all_are(cells: Array, wanted: String) -> bool:
	return cells.all(func(cell: Vector2i) -> bool: return _name_at(cell) == wanted)


## Whether a copy of the scene stays as it is when it is tiled afresh.
func _is_settled() -> bool:
	var copy := _scene.duplicate(DUPLICATE_SCRIPTS)
	var journal: RefCounted = TilewrightLayer.Journal.current
	TilewrightLayer.Journal.current = null
	Tilewright.retile(copy.get_node(_scene.get_path_to(_layer)) as TileMapLayer)
	TilewrightLayer.Journal.current = journal
	var tiles := copy.find_children("*", "TileMapLayer", true, false).map(Suite.tiles_of)
	copy.free()
	return tiles == _tiles()


func _points(cells: Array[Vector2i]) -> Array[Vector2]:
	var view := EditorInterface.get_editor_viewport_2d()
	var corner := (view.get_parent() as Control).global_position
	var points: Array[Vector2] = []
	for cell: Vector2i in cells:
		points.append(corner + view.global_canvas_transform * _layer.map_to_local(cell))
	return points


func _drag(points: Array[Vector2], button := MOUSE_BUTTON_LEFT, held := KEY_NONE) -> void:
	await _move(points[0], held)
	await _click(points[0], button, true, held)
	for point: Vector2 in points.slice(1):
		await _move(point, held)
	await _click(points[-1], button, false, held)


func _move(point: Vector2, held: Key) -> void:
	await _send_mouse(InputEventMouseMotion.new(), point, held)


func _click(point: Vector2, button: MouseButton, is_pressed: bool, held: Key) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	_buttons = int(is_pressed) << button - 1
	await _send_mouse(event, point, held)


func _send_mouse(event: InputEventMouse, point: Vector2, held: Key) -> void:
	# Godot's own tools ask where the pointer is, and which keys are down.
	Input.warp_mouse(point)
	event.position = point
	event.global_position = point
	event.button_mask = _buttons
	event.shift_pressed = held == KEY_SHIFT
	event.ctrl_pressed = held == KEY_CTRL
	_send_key(held, true)
	Input.parse_input_event(event)
	await _frames(1)
	_send_key(held, false)


## With Ctrl.
func _press(key: Key, held := KEY_NONE) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_pressed
		event.ctrl_pressed = true
		event.shift_pressed = held == KEY_SHIFT
		Input.parse_input_event(event)
		await _frames(1)


func _send_key(key: Key, is_pressed: bool) -> void:
	if key != KEY_NONE:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)


func _frames(count: int) -> void:
	for frame: int in count + 1:
		await get_tree().process_frame


func _screenshot(title: String) -> void:
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png("res://%s.png" % title)


func _check(is_right: bool, what: String) -> void:
	print("%s: %s" % ["ok" if is_right else "FAILED", what])
	_has_failed = _has_failed or not is_right
