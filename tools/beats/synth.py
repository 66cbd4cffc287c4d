"""Electronic instruments, made anew for each piece, so that no sound font is learnt by heart."""

from functools import cache
from random import choice, random, uniform

import numpy as np
from numpy.typing import NDArray
from scipy import signal

from perform import Stroke
from piece import DRUMS

RATE = 22_050


def times(seconds: float) -> NDArray:
    return np.arange(int(seconds * RATE), dtype=np.float32) / RATE


def hiss(low: float, high: float, decay: float) -> NDArray:
    time = times(5 * decay)
    band = signal.butter(1, [low, high], "bandpass", fs=RATE)
    return signal.lfilter(*band, np.random.randn(len(time))) * np.exp(-time / decay)


def thump(start: float, end: float, decay: float) -> NDArray:
    time = times(5 * decay)
    hertz = end + (start - end) * np.exp(-time / uniform(0.008, 0.04))
    return np.tanh(
        uniform(1, 4) * np.sin(np.cumsum(hertz) * 2 * np.pi / RATE) * np.exp(-time / decay)
    )


def drum(key: int) -> NDArray:
    """The General MIDI drum of that key."""
    if key in (35, 36):
        return thump(uniform(100, 500), uniform(40, 70), uniform(0.03, 0.15))
    if key in (37, 38, 39, 40):
        decay = uniform(0.025, 0.12)
        body = thump(uniform(200, 400), uniform(150, 240), decay) * uniform(0, 0.5)
        return body + hiss(uniform(200, 1500), uniform(2500, 9000), decay) * uniform(0.3, 0.9)
    if key in (41, 43, 45, 47, 48, 50) or 60 <= key <= 64:
        return 0.5 * thump(key * 6, key * 3, 0.08)
    decay = 0.4 if key == 49 else uniform(0.05, 0.3) if key in (46, 51) else uniform(0.008, 0.04)
    return hiss(uniform(3000, 8000), 10_500, decay) * uniform(0.08, 0.5)


def play(strokes: list[Stroke], frames: int) -> NDArray:
    """The strokes of one channel, on a drum machine or on a few detuned oscillators."""
    duty, cutoff = choice([0, 0, 0.5, 0.25]), choice([300, 900, 2500, 7000])
    attack, decay = choice([0.002, 0.002, 0.01, 0.06]), choice([0.1, 0.3, 1, 9])
    detunings, release = choice([[1], [0.994, 1, 1.007]]), uniform(0.01, 0.25)

    @cache
    def sound(pitch: int) -> NDArray:
        if strokes[0].channel == DRUMS:
            return drum(pitch)
        time, hertz = times(2), 440 * 2 ** ((pitch - 69) / 12)
        phases = [(time * hertz * it + random()) % 1 for it in detunings]
        wave = sum((phase < duty) - duty if duty else phase - 0.5 for phase in phases)
        wave = signal.lfilter(*signal.butter(2, min(cutoff + hertz, 9000), fs=RATE), wave)
        return wave * np.minimum(time / attack, 1) * np.exp(-time / decay)

    samples, fade = np.zeros(frames, np.float32), 1 - times(release) / release
    for start, end, pitch, velocity, channel in strokes:
        note = sound(pitch)
        if channel != DRUMS:
            note = note[: int((end - start + release) * RATE)].copy()
            note[-len(fade) :] *= fade
        place = samples[int(start * RATE) :][: len(note)]
        place += note[: len(place)] * (velocity / 100) ** 2
    return samples
