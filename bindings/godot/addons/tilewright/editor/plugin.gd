@tool
extends EditorPlugin
## Adds the palette, and makes what the add-on changes part of the editor's history.

const Api := preload("../tilewright.gd")
const Brush := preload("brush.gd")
const Journal := preload("../core/journal.gd")
const Palette := preload("palette.gd")

var _palette: Palette
var _brush: Brush
var _layer: TileMapLayer
var _was_open := false
var _hidden_in_frame := -1
## The editor's button that dims other layers, while the palette has it turned off.
var _highlight: Button


func _enter_tree() -> void:
	_palette = Palette.new()
	_palette.retile_requested.connect(_retile)
	_palette.visibility_changed.connect(_on_palette_toggled)
	_palette.tree_exited.connect(_on_palette_toggled)
	_brush = Brush.new(_palette)
	_brush.stroke_ended.connect(_commit.bind(UndoRedo.MERGE_DISABLE))
	get_undo_redo().history_changed.connect(_join_last_action)
	Journal.current = Journal.new()


func _exit_tree() -> void:
	Journal.current = null
	get_undo_redo().history_changed.disconnect(_join_last_action)
	_make_visible(false)
	_palette.free()


func _process(_delta: float) -> void:
	# A stroke ends in an action as its button comes up. What is left over was a script's doing.
	if not Journal.current or not (Input.get_mouse_button_mask() or Journal.current.is_empty()):
		Journal.current = Journal.new()


func _handles(object: Object) -> bool:
	return object is TileMapLayer


func _edit(object: Object) -> void:
	_brush.layer = object as TileMapLayer
	_layer = _brush.layer
	_palette.show_layer(_layer)
	# Godot opens its own panel for each layer that is selected.
	if _layer and (_was_open or _hidden_in_frame == Engine.get_process_frames()):
		await get_tree().process_frame
		if _palette.is_inside_tree():
			make_bottom_panel_item_visible(_palette)


func _make_visible(visible: bool) -> void:
	if visible and not _palette.get_parent():
		add_control_to_bottom_panel(_palette, "Tilewright")
	elif not visible and _palette.get_parent():
		remove_control_from_bottom_panel(_palette)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	if _palette.is_visible_in_tree():
		update_overlays()
	return _brush.handle(event)


func _forward_canvas_draw_over_viewport(overlay: Control) -> void:
	_brush.draw(overlay)


## The palette paints every plane at once, so while it is open, none is dimmed.
func _on_palette_toggled() -> void:
	var is_open := _palette.is_visible_in_tree()
	if _was_open and not is_open:
		_hidden_in_frame = Engine.get_process_frames()
	_was_open = is_open
	if is_open and not _highlight:
		_highlight = _find_highlight()
	if is_instance_valid(_highlight):
		_highlight.button_pressed = not is_open
	if not is_open:
		_highlight = null


## Null if it is off. Its editor setting would not take effect until another layer is selected.
func _find_highlight() -> Button:
	var base := EditorInterface.get_base_control()
	var icon := base.get_theme_icon(&"TileMapHighlightSelected", &"EditorIcons")
	for panel: Node in base.find_children("*", "TileMapLayerEditor", true, false):
		for button: Button in panel.find_children("*", "Button", true, false):
			if button.icon == icon and button.button_pressed:
				return button
	return null


func _retile() -> void:
	Api.retile(_layer)
	_commit("Re-tile layer", UndoRedo.MERGE_DISABLE)


## Makes the tiles that followed one of Godot's own tools part of that tool's action.
func _join_last_action() -> void:
	if not is_instance_valid(_layer) or not _layer.has_method(&"_expect_tiles"):
		return
	_layer.update_internals()
	var manager := get_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(_layer))
	_commit(history.get_current_action_name(), UndoRedo.MERGE_ALL)


func _commit(action: String, merge: UndoRedo.MergeMode) -> void:
	var journal := Journal.current
	if journal.is_empty() or not is_instance_valid(_layer):
		return
	Journal.current = Journal.new()
	journal.close()
	var manager := get_undo_redo()
	manager.create_action(action, merge, _layer)
	manager.add_do_method(journal, &"redo")
	manager.add_undo_method(journal, &"undo")
	manager.commit_action(false)
