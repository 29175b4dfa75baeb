extends CharacterBody2D
## Runs, jumps, and digs into whatever it is pushed against.

const Cave := preload("cave.gd")

const SPEED := 110.0
const JUMP := 260.0
const GRAVITY := 700.0
const REACH := 10.0
const SECONDS_TO_DIG := 0.12

@export var cave: Cave

var _rest := 0.0

@onready var _sprite: Sprite2D = $Sprite


func _physics_process(delta: float) -> void:
	var way := Vector2(Input.get_axis("ui_left", "ui_right"), Input.get_axis("ui_up", "ui_down"))
	velocity = Vector2(way.x * SPEED, velocity.y + GRAVITY * delta)
	if is_on_floor() and Input.is_action_pressed("ui_select"):
		velocity.y = -JUMP
	move_and_slide()
	if way.x != 0:
		_sprite.flip_h = way.x < 0

	_rest -= delta
	if _rest <= 0 and _dig_towards(way):
		_rest = SECONDS_TO_DIG


func _dig_towards(way: Vector2) -> bool:
	# Beside its feet and its head, or beneath either foot, so that the hole is one that it fits.
	for side: float in [-4.5, 4.5]:
		if way.y != 0 and cave.dig(global_position + Vector2(side, way.y * REACH)):
			return true
		if way.x != 0 and cave.dig(global_position + Vector2(way.x * REACH, side)):
			return true
	return false
