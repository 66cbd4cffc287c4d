"""The music of "Paper Comets", in D minor. Times are beats; pitches are MIDI numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

TITLE = "Paper Comets"
SLUG = "paper_comets"
BEATS_PER_BAR = 4
STEP = 0.25
FIRST_BEAT_SECONDS = 0.25
SLOW_BPM = 112
FAST_BPM = 128


@dataclass(frozen=True)
class Note:
    beat: float
    length: float
    pitch: int
    velocity: float = 1.0

    @property
    def end(self) -> float:
        return self.beat + self.length


@dataclass(frozen=True)
class Bar:
    """A melody is `pitch:sixteenths` words, with `-` for a rest."""

    chord: str
    groove: str
    melody: str


# The bass note, then a voicing that moves little from one chord to the next.
CHORDS = {
    "Dm": "D2 A3 D4 F4 A4",
    "Bb": "Bb1 Bb3 D4 F4 Bb4",
    "F": "F2 A3 C4 F4 A4",
    "C": "C2 G3 C4 E4 G4",
    "Gm": "G1 G3 Bb3 D4 G4",
    "Am": "A1 A3 C4 E4 A4",
    "Asus": "A1 A3 D4 E4 A4",
    "A": "A1 A3 C#4 E4 A4",
}

# One character to a sixteenth: `x` strikes, `o` strikes softly, `=` holds, `.` rests,
# and `^` strikes an octave up.
_AIR = {"pad": "x===============", "arp": "x.o.o.x.o.o.x.o."}
_VERSE = _AIR | {
    "kick": "x.....x.x.......",
    "snare": "....x.......x...",
    "hat": "x.o.x.o.x.o.x.oo",
    "bass": "x====.x.x==.x.^.",
}
_MARCH = _AIR | {
    "kick": "x...x...x...x...",
    "hat": "..x...x...x...x.",
    "bass": "o.x.o.x.o.x.o.x.",
}
_CLIMB = _MARCH | {"arp": "xooxooxoxooxooxo"}
_DROP = _CLIMB | {
    "snare": "....x.......x...",
    "hat": "oo.ooo.ooo.ooo.o",
    "open_hat": "..x...x...x...x.",
    "bass": "o.x=o.x=o.x=o.^x",
    "stab": "x=.x=.x=..x=..x=",
}
_CRASH = {"crash": "x..............."}
GROOVES = {
    "air": _AIR,
    "pulse": _AIR | {"kick": "o.......o.......", "hat": "o...x...o...x..."},
    "pulse_fill": _AIR | {"kick": "o.......o.......", "tom": "............x.x."},
    "verse": _VERSE,
    "verse_crash": _VERSE | _CRASH,
    "verse_fill": _VERSE | {"tom": "............x.xx"},
    "verse_stop": _VERSE | {"hat": "x.o.x.o.x.......", "bass": "x====.x.x======."},
    "march": _MARCH | {"snare": "....o.......o..."},
    "march_crash": _MARCH | _CRASH,
    "climb_crash": _CLIMB | _CRASH | {"snare": "o...o...o...o..."},
    "climb": _CLIMB | {"snare": "o.o.o.o.o.o.o.o."},
    "roll": _CLIMB | {"snare": "x.o.x.o.x.o.xooo", "bass": "o======........."},
    "brink": {"pad": "x===========....", "snare": "xoooxoxox.......", "tom": "............x.x."},
    "drop": _DROP,
    "drop_crash": _DROP | _CRASH,
    "drop_fill": _DROP | {"tom": "............xxxx"},
    "glide_crash": _AIR | _CRASH | {"kick": "x.......o.......", "bass": "x=============.."},
    "glide": _AIR | {"kick": "o.......o.......", "bass": "o=============.."},
    "last": _CRASH | {"kick": "x", "pad": "x===============", "bass": "x==========="},
}

_HOOK = "D5:3 D5:3 F5:2 A5:4 G5:2 F5:2"
_ANSWER = "A5:3 A5:3 G5:2 F5:4 E5:2 D5:2"
_PEAK = "Bb5:3 Bb5:3 A5:2 G5:4 F5:2 G5:2"
_THEME = "A4:4 D5:2 E5:2 F5:6 E5:2"
SECTIONS = {
    "intro": [
        Bar("Bb", "air", _HOOK),
        Bar("C", "pulse", "G5:12 -:4"),
        Bar("Dm", "pulse", "A5:4 G5:4 F5:4 D5:4"),
        Bar("A", "pulse_fill", "E5:8 C#5:4 -:4"),
    ],
    "verse": [
        Bar("Dm", "verse_crash", _THEME),
        Bar("Bb", "verse", "D5:8 -:4 D5:2 C5:2"),
        Bar("F", "verse", "A4:4 C5:2 D5:2 F5:4 G5:2 F5:2"),
        Bar("C", "verse_fill", "E5:12 -:4"),
        Bar("Dm", "verse_crash", _THEME),
        Bar("Bb", "verse", "D5:8 -:4 F5:2 G5:2"),
        Bar("Gm", "verse", "Bb5:4 A5:2 G5:2 D5:4 F5:4"),
        Bar("A", "verse_stop", "E5:12 -:4"),
    ],
    # It opens on plain quarter notes, so that a player can find the new tempo.
    "build": [
        Bar("Gm", "march_crash", "G4:4 Bb4:4 D5:4 Bb4:4"),
        Bar("Am", "march", "A4:4 C5:4 E5:8"),
        Bar("Bb", "march", "Bb4:4 D5:4 F5:4 D5:4"),
        Bar("C", "march", "C5:4 E5:4 G5:8"),
        Bar("Gm", "climb_crash", "Bb4:2 D5:2 G5:2 D5:2 Bb4:2 D5:2 G5:4"),
        Bar("Bb", "climb", "D5:2 F5:2 Bb5:2 F5:2 D5:2 F5:2 Bb5:4"),
        Bar("Asus", "roll", "A5:12 -:4"),
        Bar("A", "brink", "A4:2 C#5:2 E5:2 G5:2 A5:4 -:4"),
    ],
    "drop": [
        Bar("Bb", "drop_crash", _HOOK),
        Bar("C", "drop", "G5:8 -:2 E5:2 F5:2 G5:2"),
        Bar("Dm", "drop", _ANSWER),
        Bar("F", "drop", "C5:10 -:2 A4:2 C5:2"),
        Bar("Bb", "drop_crash", _HOOK),
        Bar("C", "drop", "G5:8 -:2 G5:2 A5:2 C6:2"),
        Bar("Gm", "drop", _PEAK),
        Bar("A", "drop_fill", "A5:8 E5:2 C#5:2 -:4"),
    ],
    "climax": [
        Bar("Bb", "drop_crash", _HOOK),
        Bar("C", "drop", "G5:8 -:2 C5:1 D5:1 E5:2 G5:2"),
        Bar("Dm", "drop_crash", _ANSWER),
        Bar("F", "drop", "C5:8 -:2 F5:2 E5:1 D5:1 C5:2"),
        Bar("Bb", "drop_crash", _HOOK),
        Bar("C", "drop", "G5:8 -:2 E5:1 G5:1 A5:2 C6:2"),
        Bar("Gm", "drop_crash", _PEAK),
        Bar("A", "drop_fill", "E5:2 A5:2 C#6:8 -:4"),
    ],
    "outro": [
        Bar("Dm", "glide_crash", "D6:12 A5:4"),
        Bar("Bb", "glide", _HOOK),
        Bar("Gm", "glide", "G5:8 D5:4 F5:4"),
        Bar("A", "glide", "E5:8 A4:4 C#5:4"),
        Bar("Dm", "last", "D5:16"),
    ],
}

BARS = [bar for bars in SECTIONS.values() for bar in bars]
END_BEAT = len(BARS) * BEATS_PER_BAR
_STARTS = accumulate((len(bars) * BEATS_PER_BAR for bars in SECTIONS.values()), initial=0)
SECTION_BEATS = dict(zip(SECTIONS, _STARTS, strict=False))
TEMPO_CHANGE_BEAT = SECTION_BEATS["build"]


def seconds(beat: float) -> float:
    """Where a beat falls in the recording."""
    slow = min(beat, TEMPO_CHANGE_BEAT)
    return FIRST_BEAT_SECONDS + slow * 60 / SLOW_BPM + (beat - slow) * 60 / FAST_BPM


def midi(name: str) -> int:
    accidental = {"": 0, "#": 1, "b": -1}[name[1:-1]]
    return "C.D.EF.G.A.B".index(name[0]) + accidental + 12 * (int(name[-1]) + 1)


def chord_at(beat: float) -> list[int]:
    return [midi(name) for name in CHORDS[BARS[int(beat // BEATS_PER_BAR)].chord].split()]


def melody() -> Iterator[Note]:
    beat = 0.0
    for number, bar in enumerate(BARS, start=1):
        for word in bar.melody.split():
            name, steps = word.split(":")
            length = int(steps) * STEP
            if name != "-":
                yield Note(beat, length, midi(name))
            beat += length
        if beat != number * BEATS_PER_BAR:
            raise ValueError(f"the melody of bar {number} is not {BEATS_PER_BAR} beats long")


def part(name: str) -> Iterator[Note]:
    """The notes of one row of the grooves, such as "kick" or "pad"."""
    for index, bar in enumerate(BARS):
        pattern = GROOVES[bar.groove].get(name, "")
        strikes = [step for step, mark in enumerate(pattern) if mark in "xo^"]
        for count, step in enumerate(strikes):
            beat = index * BEATS_PER_BAR + step * STEP
            after = pattern[step + 1 :]
            length = (1 + len(after) - len(after.lstrip("="))) * STEP
            octave = 12 if pattern[step] == "^" else 0
            velocity = 0.55 if pattern[step] == "o" else 1.0
            for pitch in _pitches(name, chord_at(beat), count):
                yield Note(beat, length, pitch + octave, velocity)


def _pitches(name: str, chord: list[int], count: int) -> list[int]:
    root, *voicing = chord
    match name:
        case "pad" | "stab":
            return voicing
        case "arp":
            return [voicing[(0, 2, 3, 1, 2, 3, 2, 1)[count % 8]]]
        case "tom":
            return [midi(("A3", "E3", "C#3", "A2")[count])]
        case "bass":
            return [root]
        case _:
            return [0]
