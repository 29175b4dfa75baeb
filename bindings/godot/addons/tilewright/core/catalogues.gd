@tool
extends RefCounted
## Reads each tile set once, and again when it has changed.

const Catalogue := preload("catalogue.gd")
const FromExport := preload("from_export.gd")
const FromMarks := preload("from_marks.gd")

## By instance id, so that no tile set is kept alive.
static var _read: Dictionary[int, Catalogue] = {}


static func of(tile_set: TileSet) -> Catalogue:
	var catalogue: Catalogue = _read.get(tile_set.get_instance_id())
	if catalogue and not catalogue.is_stale:
		return catalogue
	for id: int in _read.keys():
		if not is_instance_id_valid(id):
			_read.erase(id)
	catalogue = Catalogue.new(tile_set)
	var owners := FromExport.read(tile_set, catalogue)
	FromMarks.new(catalogue).read(tile_set, owners)
	catalogue.arrange()
	_read[tile_set.get_instance_id()] = catalogue
	return catalogue
