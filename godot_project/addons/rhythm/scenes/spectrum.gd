@tool
@icon("../icons/rhythm_spectrum.svg")
class_name RhythmSpectrum
extends Node
## The music's level in bands of pitch, and how sharply it has just risen, as the player hears it.
##
## Set [member conductor], and read [method get_levels] and [method get_transient] on each frame.
## The engine analyses sound as it is mixed, so each reading is held back by the output's latency
## and by [member Conductor.audio_offset].
## [br][br]It listens to the whole bus that the music plays on, before that bus's volume. Give the
## music a bus of its own to keep sound effects out.

const _LOWEST_HZ: float = 45.0
const _HIGHEST_HZ: float = 14000.0
# The engine makes one transform of each run of this many samples.
const _WINDOW_FRAMES: float = 1024.0
# Music is weaker towards the treble by about this much, which is made up for.
const _TILT_DB_PER_OCTAVE: float = 3.5
# The levels at 1 kHz that read as 0 and 1.
const _QUIET_DB: float = -58.0
const _LOUD_DB: float = -16.0
# A mean rise of the bands beyond the first begins to be a transient, and the second is a full one.
const _RISES: Vector2 = Vector2(0.03, 0.2)
# How quickly a steady sound stops counting as a rise, in seconds.
const _SETTLE_SECONDS: float = 0.06

## The node whose music is analysed.
@export var conductor: Conductor:
	set(value):
		conductor = value
		update_configuration_warnings()
## How many bands there are. Each covers the same number of octaves, from 45 Hz to 14 kHz.
@export_range(1, 64) var band_count: int = 16:
	set(value):
		band_count = clampi(value, 1, 64)
		_forget()
## How long a level takes to fall from 1 to 0. It rises at once.
@export_range(0.01, 2.0, 0.01, "suffix:s") var fall_time: float = 0.3

var _effect: AudioEffectSpectrumAnalyzer = AudioEffectSpectrumAnalyzer.new()
var _waiting: Array[_Reading] = []
var _heard: PackedFloat32Array = []
var _settled: PackedFloat32Array = []
var _levels: PackedFloat32Array = []
var _transient: float = 0.0
var _updated_at: float = 0.0


class _Reading:
	var mixed_at: float
	var levels: PackedFloat32Array


func _init() -> void:
	_effect.fft_size = AudioEffectSpectrumAnalyzer.FFT_SIZE_512
	_effect.buffer_length = 0.1
	_forget()


func _process(_delta: float) -> void:
	if Engine.is_editor_hint():
		return
	# Sound goes by in real time, whatever Engine.time_scale is.
	var now: float = Time.get_ticks_usec() / 1e6
	var elapsed: float = now - _updated_at
	_updated_at = now
	var fall: float = elapsed / maxf(fall_time, 0.001)
	_transient = maxf(_transient - fall, 0.0)
	for band: int in band_count:
		_levels[band] = maxf(_levels[band] - fall, 0.0)
	if not is_instance_valid(conductor):
		return
	_waiting.append(_read(now))
	var delay: float = conductor.get_clock_health()["latency"] + conductor.audio_offset
	# Whichever frame is nearest to the moment shows it.
	while not _waiting.is_empty() and _waiting[0].mixed_at + delay <= now + elapsed / 2.0:
		_heard = _waiting.pop_front().levels
		_hear()
	_hear()
	var settling: float = 1.0 - exp(-elapsed / _SETTLE_SECONDS)
	for band: int in band_count:
		_settled[band] = lerpf(_settled[band], _heard[band], settling)


func _exit_tree() -> void:
	_leave_bus()
	_forget()


func _get_configuration_warnings() -> PackedStringArray:
	if conductor == null:
		return ["Set Conductor to the Conductor node whose music should be analysed."]
	return []


## The level of each band from bass to treble, from 0 to 1 on a scale of decibels.
func get_levels() -> PackedFloat32Array:
	return _levels.duplicate()


## From 0 to 1: it jumps when the music rises sharply, as on a drum, and then falls.
func get_transient() -> float:
	return _transient


func _read(now: float) -> _Reading:
	var reading: _Reading = _Reading.new()
	# The middle of the latest window is half a window old when it is made, and a whole one on average.
	reading.mixed_at = now - _WINDOW_FRAMES / AudioServer.get_mix_rate()
	reading.levels.resize(band_count)
	var analyzer: AudioEffectSpectrumAnalyzerInstance = _find_analyzer()
	var ratio: float = pow(_HIGHEST_HZ / _LOWEST_HZ, 1.0 / band_count)
	for band: int in band_count:
		var low: float = _LOWEST_HZ * pow(ratio, band)
		var sides: Vector2 = analyzer.get_magnitude_for_frequency_range(low, low * ratio)
		var tilt: float = _TILT_DB_PER_OCTAVE * log(low * sqrt(ratio) / 1000.0) / log(2.0)
		var level_db: float = linear_to_db(maxf(maxf(sides.x, sides.y), 1e-9)) + tilt
		reading.levels[band] = clampf(inverse_lerp(_QUIET_DB, _LOUD_DB, level_db), 0.0, 1.0)
	return reading


func _hear() -> void:
	var rise: float = 0.0
	for band: int in band_count:
		_levels[band] = maxf(_levels[band], _heard[band])
		rise += maxf(_heard[band] - _settled[band], 0.0) / band_count
	_transient = maxf(_transient, smoothstep(_RISES.x, _RISES.y, rise))


# The music's bus, and the effects on it, can change at any time.
func _find_analyzer() -> AudioEffectSpectrumAnalyzerInstance:
	var bus_name: StringName = conductor.follow.bus if conductor.follow != null else conductor.bus
	var bus: int = maxi(AudioServer.get_bus_index(bus_name), 0)
	if _find_slot(bus) < 0:
		_leave_bus()
		AudioServer.add_bus_effect(bus, _effect)
	return AudioServer.get_bus_effect_instance(bus, _find_slot(bus))


func _find_slot(bus: int) -> int:
	for slot: int in AudioServer.get_bus_effect_count(bus):
		if AudioServer.get_bus_effect(bus, slot) == _effect:
			return slot
	return -1


func _leave_bus() -> void:
	for bus: int in AudioServer.bus_count:
		if _find_slot(bus) >= 0:
			AudioServer.remove_bus_effect(bus, _find_slot(bus))


func _forget() -> void:
	_waiting.clear()
	_transient = 0.0
	_levels.resize(band_count)
	_levels.fill(0.0)
	_heard = _levels.duplicate()
	_settled = _levels.duplicate()
