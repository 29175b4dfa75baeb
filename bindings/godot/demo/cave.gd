extends TileMapLayer
## A cave made from noise, which can be dug away and built up.

const SIZE := Vector2i(160, 90)
const LEGEND: PackedStringArray = ["cave", "earth"]
## The room that the digger starts in.
const START := Rect2i(77, 42, 7, 4)


func _ready() -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.06
	var cells := PackedByteArray()
	for y: int in SIZE.y:
		for x: int in SIZE.x:
			var is_open := noise.get_noise_2d(x, 1.8 * y) > 0.12 and y != START.end.y
			cells.append(1 if (is_open and _is_inside(Vector2i(x, y))) else 2)
			if START.has_point(Vector2i(x, y)):
				cells[-1] = 1
	var area := Rect2i(Vector2i.ZERO, SIZE)
	Tilewright.set_bounds(self, area, Tilewright.Edge.EXTEND, Tilewright.Edge.EXTEND)
	Tilewright.fill(self, area, cells, LEGEND)


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		dig(get_global_mouse_position())
	elif mouse and mouse.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_turn_into("earth", get_global_mouse_position())


## Whether there was earth to dig.
func dig(point: Vector2) -> bool:
	return _turn_into("cave", point)


func _turn_into(wanted: String, point: Vector2) -> bool:
	var cell := Tilewright.cell_at(self, point)
	if not _is_inside(cell) or Tilewright.material_at(self, cell) == wanted:
		return false
	Tilewright.paint_material(self, [cell], wanted)
	return true


## The outermost cells stay, so that nobody falls out of the world.
func _is_inside(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, SIZE).grow(-1).has_point(cell)
