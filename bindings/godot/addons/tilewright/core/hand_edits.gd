@tool
extends RefCounted
## Works out what someone meant by setting or erasing tiles on one plane.
##
## A tile means its material, unless the cell already shows that beneath something. An erased
## tile means that its material has gone, with whatever lay over it.

const Edits := preload("edits.gd")
const Grid := preload("grid.gd")
const Map := preload("map.gd")
const Patch := preload("patch.gd")
const Tiles := preload("tiles.gd")

## The corner of a dual tile that each cell of the ring lies under.
const CORNERS: Dictionary[int, int] = {Grid.NORTH: 2, Grid.WEST: 32, Grid.NORTH_WEST: 128}
const OWN_CORNER := 8
const ALL_CORNERS := 170


static func follow(
	map: Map, layer: TileMapLayer, cells: Array[Vector2i], touch: Patch.Touch
) -> void:
	var plane := map.planes.nodes.find(layer)
	if plane == -1:
		return
	var is_on_vertices := map.planes.dual_of(plane) and not map.catalogue.grid.is_hex
	var placed: Dictionary[Vector2i, int] = {}
	for cell: Vector2i in cells:
		var tile := Tiles.read(layer, cell)
		if is_on_vertices:
			_place_corners(map, plane, cell, tile, placed)
		else:
			placed[cell] = map.holders_in(plane).get(tile & Tiles.UNFLIPPED, 0)

	var edited: Array[Vector2i] = []
	var ids := PackedByteArray()
	for cell: Vector2i in placed:
		edited.append(cell)
		ids.append(_new_top(map, plane, map.id_at(cell), placed[cell]))
	Edits.apply(map, edited, ids, touch)


static func _new_top(map: Map, plane: int, top: int, placed: int) -> int:
	var catalogue := map.catalogue
	if placed != 0:
		var is_beneath := catalogue.members[catalogue.terrains[placed].plane][top] == placed
		return top if is_beneath and catalogue.terrains[placed].plane == plane else placed
	var erased := catalogue.members[plane][top] if plane < catalogue.members.size() else 0
	return catalogue.terrains[erased].beneath if erased != 0 else top


## A tile of a dual grid speaks for the four cells under it. Where two disagree, painting wins.
static func _place_corners(
	map: Map, plane: int, cell: Vector2i, tile: int, placed: Dictionary[Vector2i, int]
) -> void:
	var id: int = map.catalogue.ids_by_tile.get(tile & Tiles.UNFLIPPED, 0)
	if tile != Tiles.NONE and id == 0:
		return
	var corners: int = map.catalogue.corners_by_tile.get(tile & Tiles.UNFLIPPED, 0)
	# Godot's terrain brush starts a stroke with the tile that has no corners.
	if id != 0 and (corners == 0 or id != map.planes.dual_of(plane).id):
		corners = ALL_CORNERS
	var under: Dictionary[Vector2i, int] = {cell: OWN_CORNER}
	for place: int in CORNERS:
		under[cell + map.catalogue.grid.ring(cell)[place]] = CORNERS[place]
	for at: Vector2i in under:
		if corners & under[at] or not placed.has(at):
			placed[at] = id if corners & under[at] else 0
