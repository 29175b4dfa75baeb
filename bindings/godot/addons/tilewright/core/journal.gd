@tool
extends RefCounted
## The tiles that one action in the editor changed, so that it can be undone exactly.
##
## Godot's tools put back the cells that they painted, and know nothing of those that followed.
## A journal joins their action, and puts back the rest.

const Journal := preload("journal.gd")
const Tiles := preload("tiles.gd")

## In place of the earlier tile of a cell that one of Godot's tools changed first.
const THEIRS := -2

## The one that is being written. There is none outside the editor.
static var current: Journal

## By the instance id of a layer, and then by cell.
var _before: Dictionary[int, Dictionary] = {}
var _after: Dictionary[int, Dictionary] = {}


func is_empty() -> bool:
	return _before.is_empty()


## Call this before changing cells, or after someone else has.
func note(layer: TileMapLayer, cells: Array[Vector2i], are_changed: bool) -> void:
	var tiles: Dictionary = _before.get_or_add(layer.get_instance_id(), {})
	for cell: Vector2i in cells:
		if not tiles.has(cell):
			tiles[cell] = THEIRS if are_changed else Tiles.read(layer, cell)


## Notes how the action left its cells.
func close() -> void:
	for id: int in _before:
		var layer := instance_from_id(id) as TileMapLayer
		_after[id] = {}
		for cell: Vector2i in _before[id] if layer else {}:
			_after[id][cell] = Tiles.read(layer, cell)


func undo() -> void:
	_restore(_before)


func redo() -> void:
	_restore(_after)


static func _restore(layers: Dictionary[int, Dictionary]) -> void:
	for id: int in layers:
		var layer := instance_from_id(id) as TileMapLayer
		if not layer:
			continue
		var cells: Array[Vector2i] = []
		cells.assign(layers[id].keys())
		var tiles := PackedInt64Array(layers[id].values())
		for index: int in tiles.size():
			if tiles[index] == THEIRS:
				tiles[index] = Tiles.read(layer, cells[index])
		Tiles.write(layer, cells, tiles)
