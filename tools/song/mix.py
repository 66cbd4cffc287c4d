"""Plays the score on the instruments, and mixes and masters the result."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import ndimage, signal

import instruments
import score
from dsp import RATE, Signal, cut, decay, gain, gate, noise, timeline
from score import SECTION_BEATS, Note

_SAMPLES = round((score.seconds(score.END_BEAT) + 2.0) * RATE)
# The master fader in dB at the start and end of each section, so that the drop lands hardest.
_FADER = {
    "intro": (-3.0, -2.5),
    "verse": (-1.0, -1.0),
    "build": (-1.5, 0.0),
    "drop": (0.3, 0.3),
    "climax": (0.5, 0.5),
    "outro": (-0.5, -2.5),
}
# Leaves room for the peaks that Vorbis adds.
_CEILING_DB = -2.2


@dataclass(frozen=True)
class Track:
    """`level` is the RMS of its loudest 0.4 s in dBFS; the effects are shares from 0 to 1."""

    instrument: instruments.Instrument
    notes: list[Note]
    level: float
    duck: float = 0.0
    echo: float = 0.0
    reverb: float = 0.0


def tracks() -> dict[str, Track]:
    def row(name: str) -> list[Note]:
        return list(score.part(name))

    def tune(*sections: str) -> list[Note]:
        return [note for note in score.melody() if _section(note.beat) in sections]

    def rise(section: str, beats: int, gap: int, velocity: float) -> Note:
        return Note(SECTION_BEATS[section] - beats, beats - gap, 0, velocity)

    risers = [rise("verse", 4, 0, 0.3), rise("build", 4, 0, 0.5), rise("drop", 16, 1, 1.0)]
    return {
        "kick": Track(instruments.kick, row("kick"), -18.5),
        "snare": Track(instruments.snare, row("snare"), -22.5, reverb=0.2),
        "tom": Track(instruments.tom, row("tom"), -22.5, reverb=0.2),
        "hat": Track(instruments.cymbal(0.016, 7500), row("hat"), -37),
        "open_hat": Track(instruments.cymbal(0.055, 6500), row("open_hat"), -34),
        "crash": Track(instruments.cymbal(0.55, 3800), row("crash"), -29, reverb=0.2),
        "riser": Track(instruments.riser, risers, -28, duck=0.4, reverb=0.3),
        "bass": Track(instruments.bass, row("bass"), -18.5, duck=0.7),
        "pad": Track(instruments.pad, row("pad"), -25, duck=0.7, reverb=0.4),
        "stab": Track(instruments.stab, row("stab"), -24, duck=0.5, reverb=0.25),
        "arp": Track(instruments.pluck, row("arp"), -29, duck=0.3, echo=0.35, reverb=0.3),
        "bell": Track(instruments.bell, tune("intro", "outro"), -25, echo=0.3, reverb=0.4),
        "soft_lead": Track(
            instruments.soft_lead, tune("intro", "verse", "build", "outro"), -21, 0.1, 0.22, 0.3
        ),
        "big_lead": Track(instruments.big_lead, tune("drop", "climax"), -18.5, 0.2, 0.22, 0.3),
        "sparkle": Track(
            instruments.bell,
            [Note(note.beat, note.length, note.pitch + 12) for note in tune("climax")],
            level=-27,
            echo=0.3,
            reverb=0.4,
        ),
    }


def render() -> Signal:
    dry, echo_send, reverb_send = np.zeros((3, 2, _SAMPLES))
    pump = _pump()
    for track in tracks().values():
        stem = perform(track) * (1 - track.duck * pump)
        dry += stem
        echo_send += track.echo * stem
        reverb_send += track.reverb * stem
    echoes = _echo(echo_send)
    wet = (echoes + reverb(reverb_send + 0.3 * echoes)) * (1 - 0.6 * pump)
    master = cut(dry + wet, "highpass", 25) * _fader()
    return limit(master) * gate(timeline(_SAMPLES / RATE), 0.01, 1.5)


def perform(track: Track) -> Signal:
    voice = cache(track.instrument)
    stem = np.zeros((2, _SAMPLES))
    for note in track.notes:
        length = score.seconds(note.end) - score.seconds(note.beat)
        sound = voice(note.pitch, round(length, 4))
        start = _sample(note.beat)
        stem[:, start : start + sound.shape[1]] += note.velocity * sound
    power = ndimage.uniform_filter1d((stem**2).mean(axis=0), round(0.4 * RATE))
    return np.asarray(stem * gain(track.level) / np.sqrt(power.max()))


def _sample(beat: float) -> int:
    return round(score.seconds(beat) * RATE)


def _section(beat: float) -> str:
    return [name for name, start in SECTION_BEATS.items() if start <= beat][-1]


def _fader() -> Signal:
    positions: list[int] = []
    levels: list[float] = []
    for name, start in SECTION_BEATS.items():
        end = start + len(score.SECTIONS[name]) * score.BEATS_PER_BAR
        positions += [_sample(start), _sample(end - score.STEP)]
        levels += [gain(decibels) for decibels in _FADER[name]]
    return np.asarray(np.interp(np.arange(_SAMPLES), positions, levels))


def _pump() -> Signal:
    """The side-chain: 1 as a kick lands, easing back to 0."""
    time = timeline(0.26)
    dip = np.minimum(time / 0.004, 1) * np.cos(np.pi / 2 * time / time[-1]) ** 2
    pump = np.zeros(_SAMPLES)
    for note in score.part("kick"):
        start = _sample(note.beat)
        pump[start : start + len(dip)] = note.velocity * dip
    return pump


def _echo(send: Signal) -> Signal:
    """A dotted-eighth ping-pong. It counts in beats, so that it follows the tempo change."""
    beats = np.arange(-8, score.END_BEAT + 16)
    positions = [_sample(float(beat)) for beat in beats]
    now = np.interp(np.arange(_SAMPLES), positions, beats)
    earlier = np.interp(now - 0.75, beats, positions).round().astype(int).clip(0)
    # Where the tempo changes the repeats would be replayed faster, and so sharp: mute them.
    since_change = now - score.TEMPO_CHANGE_BEAT
    in_tune = np.clip((np.abs(since_change - 0.375) - 0.375) / 0.1, 0, 1)
    repeat = cut(send, "highpass", 300).mean(axis=0)
    echoes = np.zeros_like(send)
    for count in range(5):
        repeat = cut(repeat[earlier] * in_tune, "lowpass", 3500)
        echoes[count % 2] += 1.3 * 0.5**count * repeat
    return echoes


def reverb(send: Signal) -> Signal:
    time = timeline(2.2)
    room = noise(len(time), 5)
    response = cut(room, "lowpass", 2500) * decay(time, 0.3) + 0.25 * room * decay(time, 0.1)
    response = cut(response * np.clip((time - 0.02) / 0.02, 0, 1), "highpass", 250)
    response /= np.sqrt((response**2).sum(axis=1, keepdims=True))
    return np.asarray(0.6 * signal.oaconvolve(send, response, axes=1)[:, : send.shape[1]])


def limit(sound: Signal) -> Signal:
    """Looks ahead without delaying the sound, so that attacks stay on their samples."""
    ceiling = gain(_CEILING_DB)
    allowed = ceiling / np.maximum(np.abs(sound).max(axis=0), ceiling)
    held = ndimage.minimum_filter1d(allowed, 441)
    return np.asarray(sound * ndimage.uniform_filter1d(held, 441))
