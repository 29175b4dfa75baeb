@tool
class_name TilewrightLayer
extends TileMapLayer
## A [TileMapLayer] that re-tiles itself as it is painted, with any tool or from code.
##
## Place any tile of a terrain, or erase one, and by the end of the frame that cell and those round
## it have the right tiles. Tiles of no terrain are left alone, and so is whatever the layer held
## when it entered the tree. What it saves are ordinary tiles.

const HandEdits := preload("core/hand_edits.gd")
const Journal := preload("core/journal.gd")
const Map := preload("core/map.gd")
const Patch := preload("core/patch.gd")
const Planes := preload("core/planes.gd")
const Tiles := preload("core/tiles.gd")

## These are kept in the metadata, where [Tilewright] finds them on any layer.
const _SHOWN := PROPERTY_USAGE_EDITOR
const _EDGES := "Empty,Extend,Wrap"

## Turn this off to place tiles exactly as you pick them.
@export var auto_retile := true
## Whether a tile that you place stays if its shape is right. Otherwise its variant is dealt by
## its position, unless its probability is 0.
@export var keep_variants := false
## Layers with the same tile set that terrain runs into with no seam. See [method Tilewright.link].
@export var neighbours: Array[TileMapLayer] = []:
	set(layers):
		_link(false)
		neighbours = layers
		_link(true)

@export_group("Variants")
## Another number deals the variants anew, from the next re-tiling on.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var variant_seed: int:
	get:
		return _setting("seed", 0) if Map.problem_with(self) else Map.new(self).variant_seed
	set(value):
		Planes.configure(self, "seed", value)
## Where cell (0, 0) lies in a larger world, so that chunks do not repeat each other's variants.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var origin: Vector2i:
	get:
		return _setting("origin", Vector2i.ZERO)
	set(value):
		Planes.configure(self, "origin", value)

@export_group("Edges")
## The cells that can hold terrain. With no size, all can.
@export_custom(PROPERTY_HINT_NONE, "", _SHOWN) var bounds: Rect2i:
	get:
		return _setting("bounds", Rect2i())
	set(value):
		Planes.configure(self, "bounds", value)
## What lies to the left and right of the [member bounds].
@export_custom(PROPERTY_HINT_ENUM, _EDGES, _SHOWN) var edge_x: int:
	get:
		return Map.edge_named(_setting("edge_x", ""))
	set(value):
		Planes.configure(self, "edge_x", Map.EDGE_NAMES[value])
## What lies above and below the [member bounds].
@export_custom(PROPERTY_HINT_ENUM, _EDGES, _SHOWN) var edge_y: int:
	get:
		return Map.edge_named(_setting("edge_y", ""))
	set(value):
		Planes.configure(self, "edge_y", Map.EDGE_NAMES[value])

var _is_deaf := false
## What the add-on itself has written since the last update.
var _written_cells: Array[Vector2i] = []
var _written_tiles := PackedInt64Array()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			_is_deaf = true
		NOTIFICATION_POST_ENTER_TREE:
			# The first update lists every cell. Having it now tells them from those set in _ready.
			update_internals()
			_is_deaf = false


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	var edited: Array[Vector2i] = []
	if auto_retile and tile_set and not _is_deaf and not _are_just_as_written(coords):
		var written: Dictionary[Vector2i, int] = {}
		for index: int in _written_cells.size():
			written[_written_cells[index]] = _written_tiles[index]
		for cell: Vector2i in coords:
			if written.get(cell) != Tiles.read(self, cell):
				edited.append(cell)
	var map := Map.of(self) if edited else null
	if map:
		if Journal.current:
			Journal.current.note(self, edited, true)
		var touch := Patch.Touch.MEND if keep_variants else Patch.Touch.DEAL
		HandEdits.follow(map, self, edited, touch)
	_written_cells.clear()
	_written_tiles.clear()


func _get_configuration_warnings() -> PackedStringArray:
	var problem := Map.problem_with(self)
	if not problem and Map.new(self).catalogue.ids_by_tile.is_empty():
		problem = "no tile of its tile set has a terrain"
	return ["This layer cannot be tiled, as %s." % problem] if problem else []


func _expect_tiles(cells: Array[Vector2i], tiles: PackedInt64Array) -> void:
	if auto_retile and is_inside_tree():
		_written_cells.append_array(cells)
		_written_tiles.append_array(tiles)


## A short cut for after a large painting. The engine lists the last cell to change first.
func _are_just_as_written(coords: Array[Vector2i]) -> bool:
	var in_order := coords.duplicate()
	in_order.reverse()
	return in_order == _written_cells and Tiles.are_on(self, _written_cells, _written_tiles)


func _setting(key: String, otherwise: Variant) -> Variant:
	return Planes.settings_of(Planes.hosts_of(self)[0]).get(key, otherwise)


func _link(is_linked: bool) -> void:
	for other: Variant in neighbours:
		if is_instance_valid(other):
			var layer: TileMapLayer = other
			Map.link(self, layer, is_linked)
