@tool
extends VBoxContainer
## The panel that says what to paint.

signal retile_requested

const Catalogues := preload("../core/catalogues.gd")
const Map := preload("../core/map.gd")
const Terrain := preload("../core/terrain.gd")
const Tiles := preload("../core/tiles.gd")

const HELP := "Drag to paint. Right button: erase. Shift: rectangle. Ctrl: pick."
const ICON_SIDE := 48
const MAX_BRUSH := 32

## The name of the material to paint, or an empty string.
var chosen := ""
var brush_size: int:
	get:
		return int(_size.value)

var _layer: TileMapLayer
var _list := ItemList.new()
var _size := SpinBox.new()
var _retile := Button.new()
var _help := Label.new()


func _init() -> void:
	name = "Tilewright"
	var zoom := EditorInterface.get_editor_scale()
	_size.prefix = "Size"
	_size.min_value = 1
	_size.max_value = MAX_BRUSH
	_retile.text = "Re-tile All"
	_retile.tooltip_text = "Give every cell of a terrain its right tile and variant."
	_retile.pressed.connect(retile_requested.emit)
	_help.size_flags_horizontal = SIZE_EXPAND_FILL
	_help.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var bar := HBoxContainer.new()
	for control: Control in [_size, _retile, _help]:
		bar.add_child(control)
	add_child(bar)

	_list.max_columns = 0
	_list.icon_mode = ItemList.ICON_MODE_TOP
	_list.fixed_icon_size = Vector2i(Vector2.ONE * ICON_SIDE * zoom)
	_list.fixed_column_width = int(2 * ICON_SIDE * zoom)
	_list.custom_minimum_size.y = 2 * ICON_SIDE * zoom
	_list.size_flags_vertical = SIZE_EXPAND_FILL
	_list.texture_filter = TEXTURE_FILTER_NEAREST
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_list.item_selected.connect(func(index: int) -> void: choose(_list.get_item_text(index)))
	add_child(_list)
	visibility_changed.connect(_refresh)


func show_layer(layer: TileMapLayer) -> void:
	if is_instance_valid(_layer):
		_layer.changed.disconnect(_refresh)
	_layer = layer
	if layer:
		layer.changed.connect(_refresh, CONNECT_DEFERRED)
	_refresh()


## Selects a material, if there is one of that name.
func choose(material_name: String) -> void:
	for index: int in _list.item_count:
		if _list.get_item_text(index) == material_name:
			chosen = material_name
			_list.select(index)


func _refresh() -> void:
	if not is_instance_valid(_layer) or not is_visible_in_tree():
		return
	var wanted := chosen
	chosen = ""
	_list.clear()
	var problem := Map.problem_with(_layer)
	for terrain: Terrain in [] if problem else Catalogues.of(_layer.tile_set).terrains.slice(1):
		if terrain.has_tiles():
			_list.add_item(terrain.name, _picture_of(terrain.icon()))
	if _list.item_count > 0:
		choose(_list.get_item_text(0))
		choose(wanted)
	elif not problem:
		problem = "no tile of its tile set has a terrain"
	_retile.disabled = not problem.is_empty()
	_help.text = "This layer cannot be tiled, as %s." % problem if problem else HELP


func _picture_of(tile: int) -> Texture2D:
	var source := _layer.tile_set.get_source(tile & 0xffff) as TileSetAtlasSource
	var picture := AtlasTexture.new()
	picture.atlas = source.texture
	picture.region = source.get_tile_texture_region(Tiles.place_of(tile))
	return picture
