@tool
extends RefCounted
## What the painters of the waves, the marks and the notes draw with.

const Camera := preload("camera.gd")
const Desk := preload("../model/desk.gd")
const Palette := preload("palette.gd")
const Pen := preload("pen.gd")

var _pen: Pen
var _camera: Camera
var _desk: Desk


func _init(pen: Pen = null, camera: Camera = null, desk: Desk = null) -> void:
	_pen = pen
	_camera = camera
	_desk = desk
