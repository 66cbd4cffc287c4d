"""Plays a piece as people do: with a tempo that breathes, stresses, and notes a little apart."""

from random import choice, gauss, random, uniform
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from piece import DRUMS, TUNE, Piece


class Stroke(NamedTuple):
    start: float
    end: float
    pitch: int
    velocity: int
    channel: int


class Performance(NamedTuple):
    strokes: list[Stroke]
    beats: NDArray
    """The time of each beat."""
    places: NDArray
    """The place of each beat in its bar, from 0."""


def wander(count: int, smoothness: float) -> NDArray:
    """A smooth random curve with a deviation of about 1."""
    noise = gaussian_filter1d(np.random.randn(count), smoothness)
    return noise * np.sqrt(3.5 * smoothness)


def beat_lengths(piece: Piece, places: NDArray) -> NDArray:
    count, freedom, metre = len(places), piece.freedom, piece.bars[0]
    stretch = freedom * (0.09 * wander(count, 14) + 0.07 * wander(count, 2.5))
    stretch += freedom**1.5 * (0.05 * np.random.randn(count) + 0.03 * np.random.randn(4)[places])
    phrase = metre * choice([2, 4, 4, 8])
    for end in range(phrase, count, phrase):
        if freedom > 0.25 and random() < 0.6:
            stretch[end - 3 : end + 1] += freedom * uniform(0, 0.45) * np.array([0.2, 0.5, 1, 0.4])
    if random() < 0.08:
        stretch[metre * (count // metre // 3) :] += uniform(-0.25, 0.25)
    return 60 / piece.bpm * np.exp(stretch)


def perform(piece: Piece) -> Performance:
    places = np.concatenate([np.arange(beats) for beats in [*piece.bars, 4, 4]])
    beats = uniform(0.05, 1.2) + np.cumsum([0, *beat_lengths(piece, places)[:-1]])
    beat, length, pitch, velocity, channel = np.array(piece.notes).T
    index = beat.clip(0, len(places) - 1).astype(int)

    def time_of(written: NDArray) -> NDArray:
        spans, part = np.divmod(written / piece.swung, 1)
        is_third = np.abs(part * 3 - np.round(part * 3)) < 0.01
        swung = np.where(is_third, part, np.interp(part, [0, 0.5, 1], [0, piece.swing, 1]))
        return np.interp((spans + swung) * piece.swung, np.arange(len(beats)), beats)

    end = beat + length
    if piece.pedal:
        change = choice([1, 1, 2 if piece.bars[0] == 4 else piece.bars[0]])
        is_down = wander(len(places), 6)[index] > -0.6
        end = np.where(is_down, np.maximum(end, (beat // change + 1) * change + 0.05), end)
    looseness = uniform(0.003, 0.016) if piece.freedom else 0.0
    leans = np.random.randn(16) * looseness * 0.5
    start = time_of(beat) + looseness * np.random.randn(len(beat)) * np.where(
        channel == DRUMS, 0.6, 1
    )
    start += leans[channel.astype(int)]
    if not piece.has_dynamics:
        # The notes between two beats are uneven too, and those of one chord go together.
        ticks = np.round(beat * 12).astype(int).clip(0)
        start += np.random.randn(ticks.max() + 1)[ticks] * 0.014 * piece.freedom * (ticks % 12 > 0)
        start -= (channel == TUNE) * uniform(0, 0.02)
        stress = (ticks % 12 == 0) * (1 + 0.7 * (places[index] == 0))
        velocity = velocity + uniform(0, 7) * stress + 7 * np.minimum(length, 1) + gauss(-6, 7)
        velocity *= 1 + uniform(0.05, 0.22) * wander(len(places), 4)[index]
        end = beat + (end - beat) * np.where(length <= 0.5, choice([1, 1, 1.1, 0.6]), 1)
    velocity = velocity * (1 + uniform(0.03, 0.11) * np.random.randn(len(beat)))
    velocity *= 1 + 0.1 * np.random.randn(16)[channel.astype(int)]
    start = start.clip(0)
    finish = np.maximum(time_of(end) - 0.01, start + 0.04)
    whole = (
        it.astype(int).tolist() for it in (pitch.clip(0, 127), velocity.clip(18, 127), channel)
    )
    strokes = sorted(map(Stroke, start.tolist(), finish.tolist(), *whole))
    return Performance(strokes, beats[:-7], places[:-7])
