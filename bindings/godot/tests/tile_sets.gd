extends RefCounted
## Makes tile sets as a user would, knowing only what the engine says of each grid.

const COLUMNS := 16


static func blank(
	mode: int, terrains := 1, shape := TileSet.TILE_SHAPE_SQUARE, layout := 0, axis := 0
) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_shape = shape
	tile_set.tile_layout = layout as TileSet.TileLayout
	tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
	tile_set.add_terrain_set()
	tile_set.set_terrain_set_mode(0, mode)
	for terrain: int in terrains:
		tile_set.add_terrain(0)
	var source := TileSetAtlasSource.new()
	var image := Image.create_empty(16 * COLUMNS, 16 * 32, false, Image.FORMAT_L8)
	source.texture = ImageTexture.create_from_image(image)
	source.use_texture_padding = false
	tile_set.add_source(source, 0)
	return tile_set


static func add_tile(tile_set: TileSet, terrain: int) -> TileData:
	var source := tile_set.get_source(0) as TileSetAtlasSource
	var count := source.get_tiles_count()
	@warning_ignore("integer_division")
	var place := Vector2i(count % COLUMNS, count / COLUMNS)
	source.create_tile(place)
	var data := source.get_tile_data(place, 0)
	if terrain != -1:
		data.terrain_set = 0
		data.terrain = terrain
	return data


## The peering bits of a tile, clockwise. Even values of the enum are sides, and odd ones corners.
static func bits_of(data: TileData) -> Array[int]:
	var bits: Array[int] = []
	bits.assign(range(16).filter(data.is_valid_terrain_peering_bit))
	var firsts := bits.filter(func(bit: int) -> bool: return bit % 2 == bits[0] % 2)
	var seconds := bits.filter(func(bit: int) -> bool: return bit % 2 != bits[0] % 2)
	for index: int in seconds.size():
		bits[2 * index] = firsts[index]
		bits[2 * index + 1] = seconds[index]
	return bits


## Adds a tile for each shape that can occur, with [param ground] beyond its borders. The first
## stands alone, and the last is the fill.
static func add_shapes(tile_set: TileSet, terrain: int, ground := -1) -> void:
	var data := add_tile(tile_set, terrain)
	var bits := bits_of(data)
	var has_both := tile_set.get_terrain_set_mode(0) == TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES
	for mask: int in 1 << bits.size():
		if has_both and not _can_occur(mask, bits):
			continue
		if mask > 0:
			data = add_tile(tile_set, terrain)
		for index: int in bits.size():
			data.set_terrain_peering_bit(bits[index], terrain if mask >> index & 1 else ground)


## A corner needs both of its sides, and on a hexagon they are all that it needs.
static func _can_occur(mask: int, bits: Array[int]) -> bool:
	var count := bits.size()
	for index: int in count:
		var sides := mask >> (index + 1) % count & mask >> (index + count - 1) % count & 1
		var corner := mask >> index & 1
		if bits[index] % 2 == 1 and (corner > sides or (count == 12 and corner != sides)):
			return false
	return true
