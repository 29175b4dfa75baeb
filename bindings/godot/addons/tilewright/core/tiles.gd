@tool
extends RefCounted
## A tile as one integer: 16 bits each of source, column, row and alternative.

const NONE := -1
## Clears the bits that flip and transpose a tile.
const UNFLIPPED := 0x0fffffffffffffff


static func pack(source: int, place: Vector2i, alternative: int) -> int:
	return source | place.x << 16 | place.y << 32 | alternative << 48


static func place_of(tile: int) -> Vector2i:
	return Vector2i(tile >> 16 & 0xffff, tile >> 32 & 0xffff)


static func read(layer: TileMapLayer, cell: Vector2i) -> int:
	var source := layer.get_cell_source_id(cell)
	if source == -1:
		return NONE
	var place := layer.get_cell_atlas_coords(cell)
	return source | place.x << 16 | place.y << 32 | layer.get_cell_alternative_tile(cell) << 48


static func are_on(layer: TileMapLayer, cells: Array[Vector2i], tiles: PackedInt64Array) -> bool:
	for index: int in cells.size():
		if read(layer, cells[index]) != tiles[index]:
			return false
	return true


static func write(layer: TileMapLayer, cells: Array[Vector2i], tiles: PackedInt64Array) -> void:
	for index: int in cells.size():
		var tile := tiles[index]
		if tile == NONE:
			layer.erase_cell(cells[index])
		else:
			var place := Vector2i(tile >> 16 & 0xffff, tile >> 32 & 0xffff)
			layer.set_cell(cells[index], tile & 0xffff, place, tile >> 48)
	# A TilewrightLayer would take these for someone's painting.
	if layer.has_method(&"_expect_tiles"):
		layer.call(&"_expect_tiles", cells, tiles)
