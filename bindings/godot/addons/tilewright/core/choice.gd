@tool
extends RefCounted
## The tiles that can show one shape of one terrain.

const Dice := preload("dice.gd")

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


func pick(salt: int, place: Vector2i) -> int:
	if dealt.size() > 1:
		return dealt[_ends.bsearch(Dice.roll(salt, place, _ends[-1]), false)]
	return undealt[0] if dealt.is_empty() else dealt[0]
