@tool
extends RefCounted
## The tiles that can show one shape of one terrain.

const Dice := preload("dice.gd")
const Tiles := preload("tiles.gd")

## Those that the dice deal.
var dealt := PackedInt64Array()
## Those of weight 0, which are only ever placed by hand.
var undealt := PackedInt64Array()

## The running total of the weights of [member dealt].
var _ends := PackedInt64Array()


func add(tile: int, weight: int) -> void:
	if weight == 0:
		undealt.append(tile)
	else:
		dealt.append(tile)
		_ends.append(weight + (0 if _ends.is_empty() else _ends[-1]))


## Whether a tile that is there already may stay.
func keeps(tile: int, deals_again: bool) -> bool:
	var unflipped := tile & Tiles.UNFLIPPED
	return undealt.has(unflipped) or (not deals_again and dealt.has(unflipped))


func pick(salt: int, place: Vector2i) -> int:
	if dealt.size() > 1:
		return dealt[_ends.bsearch(Dice.roll(salt, place, _ends[-1]), false)]
	return undealt[0] if dealt.is_empty() else dealt[0]
