@tool
extends RefCounted
## The hash that keeps variants in place. It is the Rust library's, bit for bit.
##
## Integers are signed here, so the constants are written as negative numbers, and each shift is
## followed by a mask that drops the copies of the sign.

const LOW_HALF := 0xffffffff


## FNV-1a of a name's UTF-8 bytes.
static func key(name: String) -> int:
	var bits := -3750763034362895579
	for byte: int in name.to_utf8_buffer():
		bits = (bits ^ byte) * 0x100000001b3
	return bits


## The finaliser of SplitMix64.
static func mix(bits: int) -> int:
	bits = (bits ^ (bits >> 30 & 0x3ffffffff)) * -4658895280553007687
	bits = (bits ^ (bits >> 27 & 0x1fffffffff)) * -7723592293110705685
	return bits ^ (bits >> 31 & 0x1ffffffff)


## A number below [param total]. [param salt] is the mix of the seed and a key.
static func roll(salt: int, place: Vector2i, total: int) -> int:
	var bits := mix(salt ^ (place.x & LOW_HALF | (place.y & LOW_HALF) << 32))
	return (bits >> 32 & LOW_HALF) * total >> 32 & LOW_HALF


## Reads an unsigned 64-bit number, wrapping as the hash does.
static func parse_seed(digits: String) -> int:
	var bits := 0
	for digit: String in digits:
		bits = bits * 10 + digit.to_int()
	return bits
