@tool
extends RefCounted
## Paints one cell of a plain layer: one with a single plane, and no bounds or neighbours.
##
## It gives what a patch would. Games dig a cell at a time, and for so few tiles, setting up a map
## and a patch takes several times as long as solving them.

const Catalogue := preload("catalogue.gd")
const Dice := preload("dice.gd")
const Journal := preload("journal.gd")
const Map := preload("map.gd")
const Planes := preload("planes.gd")
const Tiles := preload("tiles.gd")


static func serves(layer: TileMapLayer, catalogue: Catalogue) -> bool:
	if not catalogue.is_plain or Journal.current or Map.is_linked(layer):
		return false
	if not layer.has_meta(Planes.KEY):
		return true
	return not Planes.settings_of(layer).has("bounds") and Planes.hosts_of(layer) == [layer]


static func paint(layer: TileMapLayer, catalogue: Catalogue, cell: Vector2i, id: int) -> void:
	var block := catalogue.grid.block(cell)
	var steps := block.steps
	var rings := block.rings
	var ids_by_tile := catalogue.ids_by_tile
	var ids := PackedByteArray()
	var old_tiles := PackedInt64Array()
	ids.resize(steps.size())
	old_tiles.resize(steps.size())
	old_tiles.fill(Tiles.NONE)
	for index: int in steps.size():
		var at := cell + steps[index]
		var source := layer.get_cell_source_id(at)
		if source != -1:
			var place := layer.get_cell_atlas_coords(at)
			var old := (
				source | place.x << 16 | place.y << 32 | layer.get_cell_alternative_tile(at) << 48
			)
			old_tiles[index] = old
			ids[index] = ids_by_tile.get(old & Tiles.UNFLIPPED, 0)
	ids[0] = id

	var cells: Array[Vector2i] = []
	var tiles := PackedInt64Array()
	if id == 0 and old_tiles[0] != Tiles.NONE:
		cells.append(cell)
		tiles.append(Tiles.NONE)
	for index: int in rings.size():
		if ids[index] == 0:
			continue
		var terrain := catalogue.terrains[ids[index]]
		var joins := terrain.joins
		var ring := rings[index]
		var around := (
			joins[ids[ring[0]]]
			| joins[ids[ring[1]]] << 1
			| joins[ids[ring[2]]] << 2
			| joins[ids[ring[3]]] << 3
			| joins[ids[ring[4]]] << 4
			| joins[ids[ring[5]]] << 5
			| joins[ids[ring[6]]] << 6
			| joins[ids[ring[7]]] << 7
		)
		var at := cell + steps[index]
		var tile := terrain.only_tiles[around]
		if tile == Tiles.NONE or old_tiles[index] > Tiles.UNFLIPPED:
			var choice := terrain.choose(around, false, at)
			if index != 0 and choice.keeps(old_tiles[index], false):
				continue
			var settings := Planes.settings_of(layer)
			var variant_seed: int = settings.get("seed", catalogue.variant_seed)
			var origin: Vector2i = settings.get("origin", Vector2i.ZERO)
			tile = choice.pick(
				Dice.mix(variant_seed ^ terrain.key), catalogue.grid.place(at) + origin
			)
		if tile != old_tiles[index]:
			cells.append(at)
			tiles.append(tile)
	Tiles.write(layer, cells, tiles)
