@tool
extends RefCounted
## Reads the project that `tilewright export` leaves in a tile set's metadata.

const Catalogue := preload("catalogue.gd")
const Dice := preload("dice.gd")
const Terrain := preload("terrain.gd")
const Tiles := preload("tiles.gd")

const KEY := &"tilewright_project"
const FORMAT := 1
const TILINGS: Array[String] = ["blob", "dual-grid", "single", "hex", "hex-dual"]
## The bit of a dual tile's mask that is its own cell, on squares and on hexagons.
const SOUTH_EAST := 8
const CENTRE := 64

const PROJECT := {"materials": TYPE_ARRAY, "seed?": TYPE_STRING}
const MATERIAL := {
	"name": TYPE_STRING,
	"source": TYPE_FLOAT,
	"tiling": TYPE_STRING,
	"pass": TYPE_FLOAT,
	"over?": TYPE_STRING,
	"connects?": TYPE_ARRAY,
	"columns": TYPE_FLOAT,
	"band_rows?": TYPE_FLOAT,
	"shapes": TYPE_ARRAY,
	"variants": TYPE_ARRAY,
}
const VARIANT := {
	"weight": TYPE_FLOAT, "slot": TYPE_FLOAT, "covered?": TYPE_FLOAT, "fill_only?": TYPE_BOOL
}


## Adds the materials, and gives the terrain that each of their sources draws.
static func read(tile_set: TileSet, catalogue: Catalogue) -> Dictionary[int, Terrain]:
	var owners: Dictionary[int, Terrain] = {}
	if not tile_set.has_meta(KEY):
		return owners
	var json := JSON.new()
	json.parse(str(tile_set.get_meta(KEY)))
	catalogue.problem = _problem(json.data)
	if catalogue.problem:
		return owners

	var project: Dictionary = json.data
	var materials: Array = project["materials"]
	catalogue.variant_seed = Dice.parse_seed(str(project.get("seed", "")))
	for material: Dictionary in materials:
		var terrain := catalogue.add(str(material["name"]))
		var source: int = material["source"]
		terrain.plane = material["pass"]
		terrain.is_dual = material["tiling"] in ["dual-grid", "hex-dual"]
		if material["tiling"] == "hex":
			terrain.mode = TileSet.TERRAIN_MODE_MATCH_SIDES
		if tile_set.has_source(source) and tile_set.get_source(source) is TileSetAtlasSource:
			owners[source] = terrain
			_add_tiles(
				tile_set.get_source(source) as TileSetAtlasSource, material, terrain, catalogue
			)
	for index: int in materials.size():
		var material: Dictionary = materials[index]
		catalogue.terrains[index + 1].beneath = catalogue.ids_by_name.get(
			material.get("over", ""), 0
		)
	for index: int in materials.size():
		var material: Dictionary = materials[index]
		if material["tiling"] != "single":
			_join(catalogue.terrains[index + 1], material, catalogue)
	return owners


## A plane joins the cells whose stack holds its material, or one that it connects to.
static func _join(terrain: Terrain, material: Dictionary, catalogue: Catalogue) -> void:
	var connects: Array = material.get("connects", [])
	for other: int in range(1, catalogue.terrains.size()):
		for id: int in catalogue.stack(other):
			if id == terrain.id or connects.has(catalogue.terrains[id].name):
				terrain.face(other, terrain.id)


static func _add_tiles(
	source: TileSetAtlasSource, material: Dictionary, terrain: Terrain, catalogue: Catalogue
) -> void:
	var source_id: int = material["source"]
	var masks: Array = material["shapes"]
	for variant: Dictionary in material["variants"]:
		var weight: int = variant["weight"]
		var drawn := masks.slice(-1) if variant.get("fill_only", false) else masks
		for copy: String in ["slot", "covered"]:
			for index: int in drawn.size() if variant.has(copy) else 0:
				var slot: int = variant[copy] + index
				var mask: int = drawn[index]
				var place := _place_of(slot, material)
				if not source.has_tile(place):
					continue
				var tile := Tiles.pack(source_id, place, 0)
				terrain.add_tile(terrain.shape_of(mask), tile, weight, copy == "covered")
				register(tile, mask, terrain, catalogue)
				var data := source.get_tile_data(place, 0)
				if terrain.terrain == -1 and data.terrain != -1:
					catalogue.number(terrain, data.terrain_set, data.terrain)


## A picture that would be too tall is cut into bands, which lie side by side.
static func _place_of(slot: int, material: Dictionary) -> Vector2i:
	var columns: int = material["columns"]
	var band_rows: int = material.get("band_rows", slot + 1)
	@warning_ignore("integer_division")
	return Vector2i(
		slot / columns / band_rows * columns + slot % columns, slot / columns % band_rows
	)


## Notes what a tile says of the cells that it lies on.
static func register(tile: int, mask: int, terrain: Terrain, catalogue: Catalogue) -> void:
	catalogue.ids_by_tile[tile] = terrain.id
	if terrain.is_dual:
		catalogue.corners_by_tile[tile] = mask
	if not terrain.is_dual or mask & (CENTRE if catalogue.grid.is_hex else SOUTH_EAST):
		catalogue.holders_by_tile[tile] = terrain.id


static func _problem(data: Variant) -> String:
	var damaged := 'the metadata "%s" of its tile set is damaged: export again, or remove it' % KEY
	if not _fits(data, {"format": TYPE_FLOAT}):
		return damaged
	var project: Dictionary = data
	if project["format"] > FORMAT:
		return "its tile set is of format %d: get a newer add-on" % project["format"]
	if not _fits(project, PROJECT):
		return damaged
	var materials: Array = project["materials"]
	if materials.size() > Catalogue.MAX_TERRAINS or not materials.all(_is_material):
		return damaged
	for material: Dictionary in materials:
		if material["tiling"] not in TILINGS:
			return 'its tile set has the tiling "%s": get a newer add-on' % material["tiling"]
	return ""


static func _is_material(data: Variant) -> bool:
	if not _fits(data, MATERIAL):
		return false
	var material: Dictionary = data
	var shapes: Array = material["shapes"]
	var variants: Array = material["variants"]
	return (
		material["columns"] >= 1
		and material.get("band_rows", 1) >= 1
		and material["pass"] >= 0
		and material["pass"] < Catalogue.MAX_TERRAINS
		and shapes.all(func(mask: Variant) -> bool: return mask is float)
		and variants.all(_fits.bind(VARIANT))
	)


## Whether it is a dictionary with a value of each type. A key that ends in "?" may be missing.
static func _fits(data: Variant, types: Dictionary) -> bool:
	if data is not Dictionary:
		return false
	var values: Dictionary = data
	for key: String in types:
		var type := typeof(values.get(key.trim_suffix("?")))
		if type != types[key] and not (type == TYPE_NIL and key.ends_with("?")):
			return false
	return true
