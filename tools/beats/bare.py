"""Music with silence between its sounds: a metronome, claps, a drummer alone, a staccato tune.

Without it, the only such recordings would be random knocks, and the network would learn that short
sounds are never beats. Both are made of the same sounds here, so only their timing tells them apart.
"""

from functools import cache
from random import choice, randint, random, uniform

import numpy as np
from numpy.typing import NDArray

import band
import synth
from perform import Stroke
from piece import DRUMS, TUNE, Piece
from sound import finished, in_a_room
from synth import RATE

BEATS = 130


def compose() -> Piece:
    piece = pulse() if random() < 0.55 else solo()
    piece.freedom = choice([0, uniform(0.1, 0.5), uniform(0.3, 1)])
    return piece


def pulse() -> Piece:
    """One bar over and over, with a sound on nearly every beat and maybe some between."""
    metre, parts = choice([2, 3, 4, 4, 4]), choice([2, 2, 2, 3, 4])
    piece = Piece(uniform(65, 175), bars=[metre] * (BEATS // metre))
    first, other, between = choice([(60, 60, 60), (72, 60, 60), (48, 60, 72)])
    stress, density = choice([1, 1, uniform(0.6, 1)]), choice([0, 0, 0.25, 0.4, 1])
    softness = uniform(0.45, 0.8 if density == 1 else 1)
    bar = [(0, first, 110)]
    bar += [(beat, other, 110 * stress) for beat in range(1, metre) if random() < 0.93]
    steps = [step for step in range(metre * parts) if step % parts and random() < density]
    bar += [(step / parts, between, 110 * stress * softness) for step in steps]
    for start in range(0, sum(piece.bars), metre):
        for beat, pitch, velocity in bar:
            piece.add(start + beat, 0.2, pitch, velocity, TUNE)
    return piece


def solo() -> Piece:
    """One or two of a band's players."""
    piece = band.compose()
    channels = choice([{DRUMS}, {DRUMS}, {TUNE}, {band.BASS}, {TUNE, band.BASS}])
    piece.notes = [note for note in piece.notes if note.channel in channels]
    return piece


def knocks(seconds: float) -> list[Stroke]:
    """Strokes at random times, which have no beat."""
    starts = np.sort(np.random.rand(int(seconds * 10 ** uniform(-0.1, 0.9)))) * seconds
    pitches, least = choice([[60], [48, 60, 72], range(55, 75)]), choice([50, 105])
    return [Stroke(it, it + 0.1, choice(pitches), randint(least, 110), TUNE) for it in starts]


def record(strokes: list[Stroke], seconds: float) -> NDArray:
    timbre = choice(["tone", "beep", "pluck", "hiss", "clap", "thump"])
    shift, decay = uniform(-12, 30), 10 ** uniform(-2.7 if random() < 0.3 else -2, -1)

    @cache
    def sound(pitch: int, channel: int) -> NDArray:
        hertz, time = 440 * 2 ** ((pitch + shift - 69) / 12), synth.times(6 * decay)
        if channel == DRUMS:
            return synth.drum(pitch)
        if timbre == "hiss":
            return synth.hiss(min(hertz, 3000), uniform(4000, 10_500), decay)
        if timbre == "clap":
            return np.random.randn(len(time)) * np.exp(-time / decay)
        if timbre == "thump":
            return synth.thump(hertz / 2, uniform(40, 120), decay)
        harmonics = range(1, 7 if timbre == "pluck" else 2)
        wave = sum(np.sin(2 * np.pi * hertz * it * time) / it for it in harmonics)
        return wave * (time < 2 * decay if timbre == "beep" else np.exp(-time / decay))

    samples = np.zeros(int(seconds * RATE), np.float32)
    for start, _, pitch, velocity, channel in strokes:
        note = sound(pitch, channel)
        place = samples[int(start * RATE) :][: len(note)]
        place += note[: len(place)] * (velocity / 100) ** 2
    samples = in_a_room(samples) if random() < 0.35 else samples
    return finished(samples, choice([0, 10 ** uniform(-3.5, -1.3)]))
