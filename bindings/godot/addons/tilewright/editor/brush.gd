@tool
extends RefCounted
## Paints the palette's material in the 2D view.

signal stroke_ended(action: String)

const Api := preload("../tilewright.gd")
const Map := preload("../core/map.gd")
const Palette := preload("palette.gd")

const PAINTING := Color(1, 1, 1, 0.9)
const ERASING := Color(1, 0.4, 0.3, 0.9)

var layer: TileMapLayer:
	set(value):
		_end_stroke()
		layer = value

var _palette: Palette
## The button that is held, if one is.
var _button := MOUSE_BUTTON_NONE
var _is_rectangle := false
## In the map's own pixels.
var _start: Vector2
var _pointer: Vector2


func _init(palette: Palette) -> void:
	_palette = palette


## Whether the event was for the brush.
func handle(event: InputEvent) -> bool:
	var mouse := event as InputEventMouse
	if not mouse or not _is_ready():
		return false
	var from := _pointer
	_pointer = _to_screen().affine_inverse() * mouse.position
	var click := event as InputEventMouseButton
	if not click:
		if _button != MOUSE_BUTTON_NONE and not _is_rectangle:
			_paint(_cells_along(from, _pointer))
		return _button != MOUSE_BUTTON_NONE
	if click.button_index not in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		return false
	if click.pressed and _button == MOUSE_BUTTON_NONE:
		_press(click)
	elif not click.pressed and click.button_index == _button:
		if _is_rectangle:
			_paint(_cells_in(_area()))
		_end_stroke()
	return true


func draw(overlay: Control) -> void:
	if not _is_ready():
		return
	var area := _area()
	var last := area.end - Vector2i.ONE
	var corners: Array[Vector2i] = [
		area.position, last, Vector2i(last.x, area.position.y), Vector2i(area.position.x, last.y)
	]
	var points := PackedVector2Array()
	for cell: Vector2i in corners:
		for point: Vector2 in _outline():
			points.append(layer.map_to_local(cell) + point * Vector2(layer.tile_set.tile_size))
	var colour := ERASING if _button == MOUSE_BUTTON_RIGHT else PAINTING
	overlay.draw_polyline(_to_screen() * Geometry2D.convex_hull(points), colour, 2)


func _is_ready() -> bool:
	return (
		is_instance_valid(layer)
		and layer.is_visible_in_tree()
		and _palette.is_visible_in_tree()
		and not _palette.chosen.is_empty()
		and not Map.problem_with(layer)
	)


func _to_screen() -> Transform2D:
	return layer.get_viewport_transform() * Map.new(layer).planes.transform()


func _press(click: InputEventMouseButton) -> void:
	if click.is_command_or_control_pressed():
		_palette.choose(Api.material_at(layer, layer.local_to_map(_pointer)))
		return
	_button = click.button_index
	_is_rectangle = click.shift_pressed
	_start = _pointer
	if not _is_rectangle:
		_paint(_cells_in(_area()))


func _end_stroke() -> void:
	if _button != MOUSE_BUTTON_NONE:
		var is_erasing := _button == MOUSE_BUTTON_RIGHT
		_button = MOUSE_BUTTON_NONE
		_is_rectangle = false
		stroke_ended.emit("Erase terrain" if is_erasing else "Paint %s" % _palette.chosen)


func _paint(cells: Array[Vector2i]) -> void:
	var map := Map.new(layer)
	var material := "" if _button == MOUSE_BUTTON_RIGHT else _palette.chosen
	Api.paint_material(layer, cells.filter(map.contains), material)


## The cells under the brush, or those of the rectangle that is being dragged.
func _area() -> Rect2i:
	if not _is_rectangle:
		return _tip(_pointer)
	var area := Rect2i(layer.local_to_map(_start), Vector2i.ONE)
	return area.merge(Rect2i(layer.local_to_map(_pointer), Vector2i.ONE))


func _tip(point: Vector2) -> Rect2i:
	var size := Vector2i.ONE * _palette.brush_size
	return Rect2i(layer.local_to_map(point) - (size - Vector2i.ONE) / 2, size)


## A quick hand leaves no gaps.
func _cells_along(from: Vector2, to: Vector2) -> Array[Vector2i]:
	var steps := ceili(4 * ((to - from) / Vector2(layer.tile_set.tile_size)).length()) + 1
	var cells: Array[Vector2i] = []
	var last := _tip(from)
	for step: int in steps:
		var tip := _tip(from.lerp(to, (step + 1.0) / steps))
		if tip != last:
			cells.append_array(_cells_in(tip))
		last = tip
	return cells


static func _cells_in(area: Rect2i) -> Array[Vector2i]:
	return Api._cells_of(area)


## Of one cell, in tile sizes from its centre.
func _outline() -> Array[Vector2]:
	var tile_set := layer.tile_set
	var shoulder: float = [0.5, 0.0, 0.5, 0.25][tile_set.tile_shape]
	var points: Array[Vector2] = []
	for point: Vector2 in [Vector2(0, 0.5), Vector2(0.5, shoulder), Vector2(0.5, -shoulder)]:
		if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
			point = Vector2(point.y, point.x)
		points.append_array([point, -point])
	return points
