"""Music on paper: notes in beats, before anybody plays them."""

from dataclasses import dataclass, field
from typing import NamedTuple

DRUMS = 9
"""The MIDI channel of the drum kit."""
TUNE = 0
"""The channel of the leading voice."""


class Note(NamedTuple):
    beat: float
    length: float
    pitch: int
    velocity: float
    channel: int


@dataclass
class Piece:
    bpm: float
    freedom: float = 0.0
    """How far the tempo breathes: 0 is a machine, 0.2 a band and 1 a romantic pianist."""
    swing: float = 0.5
    """Where the middle of each `swung` span of beats is played."""
    swung: float = 1.0
    pedal: bool = False
    has_dynamics: bool = True
    """Whether the velocities already say which notes are stressed."""
    bars: list[int] = field(default_factory=list)
    """The beats in each bar, from beat 0."""
    notes: list[Note] = field(default_factory=list)
    programs: dict[int, int] = field(default_factory=dict)
    """The General MIDI instrument of each channel."""

    def add(self, beat: float, length: float, pitch: int, velocity: float, channel: int) -> None:
        self.notes.append(Note(beat, length, pitch, velocity, channel))
