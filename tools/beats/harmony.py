"""Chords, rhythms and tunes made by chance, for the composers to share."""

from random import choice, choices, randint, random, uniform
from typing import NamedTuple

from piece import Piece

SCALES = [(0, 2, 4, 5, 7, 9, 11)] * 3 + [(0, 2, 3, 5, 7, 8, 10), (0, 2, 3, 5, 7, 8, 11)]
BLUES = (0, 0, 0, 0, 3, 3, 0, 0, 4, 3, 0, 4)
Rhythm = list[tuple[float, float]]
"""The start and the length of each note of a bar, in beats."""


class Harmony(NamedTuple):
    key: int
    scale: tuple[int, ...]
    roots: list[int]
    """The degree of the chord on each beat."""
    size: int

    def pitch(self, degree: int) -> int:
        return self.key + 12 * (degree // 7) + self.scale[degree % 7]

    def root(self, beat: float) -> int:
        return self.roots[int(beat) % len(self.roots)]

    def chord(self, beat: float, lowest: int) -> list[int]:
        """The chord's notes in the octave from `lowest`, root first."""
        pitches = (self.pitch(self.root(beat) + 2 * step) for step in range(self.size))
        return [lowest + (pitch - lowest) % 12 for pitch in pitches]


def progression(key: int, metre: int, bars: int, pace: float, size: int) -> Harmony:
    """Chords that mostly change on bar lines. `pace` is from 0 (seldom) to 1 (on most beats)."""
    roots, root = [], 0
    for beat in range(metre * bars):
        bar, place = divmod(beat, metre)
        if place == 0:
            chance = 0.9 if bar % 2 == 0 else 0.25 + 2 * pace
        else:
            chance = pace if place == 2 or metre == 2 else pace**2 * 0.8
        if beat and random() < chance:
            root = (root + choice([3, 3, 3, 4, 1, 1, 5, 6, 2])) % 7
        roots.append(root)
    return Harmony(key, choice(SCALES), roots, size)


def blues(key: int, metre: int) -> Harmony:
    roots = [root for root in BLUES for _ in range(metre)]
    return Harmony(key, (0, 2, 4, 5, 7, 9, 10), roots, 4)


def rhythm(metre: int, parts: int, density: float, syncopation: float) -> Rhythm:
    """A bar on a grid of `parts` to the beat, whose strong places are likelier to sound."""
    starts = []
    for step in range(metre * parts):
        halves = parts % 2 == 0 and 2 * step % parts == 0
        depth = 0 if step == 0 else 1 if step % parts == 0 else 2 if halves else 3
        if parts % 3 == 0 and 3 * step % (3 * parts) == 2 * parts:
            depth = 2
        elif parts == 6 and depth:
            depth = 1 if step % 6 == 0 else 2.4 if step % 2 == 0 else 3.3
        strong = density ** (0.15 + 0.55 * depth**1.3)
        if random() < (1 - syncopation) * strong + syncopation * density:
            starts.append(step / parts)
    starts = starts or [0.0]
    return [(start, end - start) for start, end in zip(starts, [*starts[1:], metre])]


def tune(
    piece: Piece,
    harmony: Harmony,
    start: int,
    bars: list[Rhythm],
    metre: int,
    channel: int,
    centre: int,
    velocity: float,
) -> None:
    """A line in those rhythms that moves by steps, and leans on the chord on the beats."""
    middle = round((centre - harmony.key) * 7 / 12)
    degree, way = middle + randint(-2, 2), 1
    legato, doubled = choice([1.0, 1.0, 0.9, uniform(0.4, 0.9)]), choice([0] * 6 + [2, 5, 7])
    for bar, notes in enumerate(bars):
        for at, length in notes:
            beat = bar * metre + at
            if random() < 0.3 or (degree - middle) * way > 5:
                way = -way
            degree += way * choices([0, 1, 2, 3, 5], [1.5, 6, 2, 0.7, 0.4])[0]
            is_stressed = at % 1 == 0 or length >= 1
            if is_stressed and random() < 0.8 and (degree - harmony.root(beat)) % 7 % 2:
                degree += way
            for below in {0, doubled}:
                pitch = harmony.pitch(degree - below)
                piece.add(start + beat, length * legato, pitch, velocity - 2 * below, channel)


def phrases(metre: int, bars: int, parts: int, density: float, syncopation: float) -> list[Rhythm]:
    """Bars that reuse a few rhythms, with pick-ups, ties and a rest at the end of a phrase."""
    motifs = [rhythm(metre, parts, density, syncopation) for _ in range(choice([1, 2, 2, 4]))]
    length, result = choice([2, 4, 4, 8]), []
    for bar in range(bars):
        notes = motifs[bar % len(motifs)]
        if random() < 0.3:
            notes = rhythm(metre, parts, density, syncopation)
        if bar % length == length - 1 and random() < 0.75:
            pick_up = [note for note in notes if note[0] >= metre - 1 and random() < 0.7]
            notes = [(0.0, uniform(0.5, max(1, metre - 1))), *pick_up]
        if bar and notes[0][0] == 0 and random() < syncopation * 0.6:
            early = 0.5 if parts % 2 == 0 else 1 / 3
            result[-1] = [note for note in result[-1] if note[0] < metre - early - 0.01]
            notes = [(-early, notes[0][1] + early), *notes[1:]]
        result.append(notes)
    return result
