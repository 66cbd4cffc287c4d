"""Composes for a band: drums, bass, chords and a tune, in the styles that people dance to."""

from random import choice, choices, randint, random, uniform
from typing import NamedTuple

from harmony import Harmony, Rhythm, blues, phrases, progression, rhythm, tune
from piece import DRUMS, TUNE, Piece

BASS, CHORDS, RIFF, PAD = 1, 2, 3, 4
KICK, STICK, SNARE, CLAP, HAT, FOOT, OPEN_HAT, CRASH, RIDE = 36, 37, 38, 39, 42, 44, 46, 49, 51
TOMS = [38, 38, 50, 48, 47, 45, 43, 41]
SHAKERS = [54, 56, 60, 61, 62, 63, 64, 69, 70, 75, 82]
LEADS = [0, 11, 21, 22, 24, 26, 27, 29, 30, 40, 52, 53, 54, 56, 57, 59, 64, 65, 66, 71, 73, 80, 81]
STRUMMED = [0, 0, 1, 2, 4, 5, 7, 16, 17, 18, 21, 24, 25, 25, 26, 27, 28, 29, 30, 61, 81, 90, 105]
PADS = [16, 19, 48, 49, 50, 52, 60, 61, 88, 89, 91, 95]

ELECTRIC = ["rock", "pop", "funk", "dance", "metal", "breaks", "reggae", "ska"]


class Style(NamedTuple):
    """Each pattern is a bar, with `parts` characters to a beat: x sounds, and ? may."""

    share: float
    bpm: tuple[int, int]
    metre: int
    parts: int
    kick: str
    snare: str
    cymbal: str
    bass: str
    chords: str
    syncopation: float = 0.3
    swing: tuple[float, float] = (0.5, 0.5)
    drumless: float = 0.12


# Patterns are separated by spaces. "walk" is a walking bass, and "any" is made by chance.
# fmt: off
STYLES = {
    "rock": Style(4, (85, 200), 4, 2, "x?.?x?.? x..x.x.? x...xx.. x.x.x.x.", "..x...x.",
                  "xxxxxxxx xxxxxxxx x.x.x.x.", "xxxxxxxx x..xx..? any x..x..x.",
                  "xxxxxxxx x.xx.xxx x....... x..x..x. any", 0.45),
    "pop": Style(3, (62, 135), 4, 4, "x..?..?.x.?..?.. x.....x...x..?.. x......xx.?.....",
                 "....x.......x... ....x..?.?..x..?", "x.x.x.x.x.x.x.x. xxxxxxxxxxxxxxxx",
                 "x.....x.x.....?. any", "x...x...x...x... x............... x.x.x.xx.xx.x.x? any",
                 0.4, drumless=0.3),
    "funk": Style(2.5, (82, 130), 4, 4, "x.??..?..??..?.. x..x..?...x..?.?",
                  "....x..?.?..x..? ....x..?.?.?..x. ...x..?.....x...",
                  "x.x.x.x.x.x.x.x. xxxxxxxxxxxxxxxx x.xxx.xxx.xxx.xx", "any x..?..x?.??.?.??",
                  "any .??.x.??.??.x.?? ..x..x....x..?..", 0.7, drumless=0.03),
    "dance": Style(2.5, (112, 185), 4, 4, "x...x...x...x... x...x...x...x... x.........x..?..",
                   "....x.......x...", "..x...x...x...x. xxxxxxxxxxxxxxxx x.x.x.x.x.x.x.x.",
                   "..x...x...x...x. .xxx.xxx.xxx.xxx x.x.x.x.x.x.x.x. any",
                   "x..x..x..x..x.x. ..x...x...x...x. any x...............", 0.5, drumless=0.02),
    "ska": Style(2, (100, 185), 4, 2, "x.x.x.x. x.x.x.x. x...x...", "..x...x. ........", ".x.x.x.x",
                 "x.x.x.x. x.x.x.x. .x.x.x.x", ".x.x.x.x .x.x.x.x x.x.x.x.", 0.05, drumless=0.03),
    "metal": Style(1.5, (120, 215), 4, 4, "xxxxxxxxxxxxxxxx x.x.x.x.x.x.x.x. x.?...?.x.x...?. any",
                   "....x.......x... ....x.......x... ..x...x...x...x. ........x.......",
                   "x...x...x...x... x.x.x.x.x.x.x.x.", "x.x.x.x.x.x.x.x. x.xxx.xxx.xxx.xx any",
                   "x.x.x.x.x.x.x.x. x.xxx.xxx.xxx.xx x.....x.....x... any", 0.45, drumless=0.02),
    "breaks": Style(1.5, (125, 185), 4, 4, "x.?.......x?.... x..x..x...x..?.. x.....x.........",
                    "....x..?.?..x..? ........x....... ...x..x....x..x.",
                    "x.x.x.x.x.x.x.x. xxxxxxxxxxxxxxxx any", "any x.....x...x..... x...............",
                    "x..x..x.x..x..x. x............... any", 0.6, drumless=0.1),
    "shuffle": Style(2, (70, 175), 4, 2, "x..?x..? x.x.x.x.", "..x...x. .?x?.?x?",
                     "xxxxxxxx x.xxx.xx", "walk xxxxxxxx x..xx..x",
                     "xxxxxxxx .x.x.x.x ..x...x. any", 0.4, (0.62, 0.7)),
    "slow blues": Style(1, (48, 85), 4, 3, "x....?x....?", "...x.....x..", "xxxxxxxxxxxx x.xx.xx.xx.x",
                        "x.?x.?x.?x.? x....xx....x", "xxxxxxxxxxxx x..x..x..x.. any"),
    "swing": Style(4, (85, 285), 4, 2, "any", "any", "x.xxx.xx x?x?x?xx", "walk walk walk x...x..?",
                   "any any x..x.... x.x.x.x. .x..?..x", 0.6, (0.58, 0.72), 0.2),
    "jazz waltz": Style(0.7, (100, 210), 3, 2, "x....?", "any", "x.xxx. x.x.xx", "walk x....? x..x..",
                        "any .x..x. x..x..", 0.4, (0.58, 0.7), 0.25),
    "waltz": Style(2, (68, 195), 3, 2, "x....?", "..x.x. ....x. ..x...", "x.x.x. xxxxxx",
                   "x..... x...?. x....?", "..x.x. x.x.x. ..xxx. x..... any", 0.15, drumless=0.4),
    "slow waltz": Style(1, (60, 125), 3, 3, "x.......?", "...x..x.. ......x..", "x.xx.xx.x xxxxxxxxx",
                        "x.......? x....?x.?", "x..x..x.. ...x..x.. x.?x.?x.? any", 0.25, drumless=0.3),
    "country": Style(2, (85, 160), 2, 4, "x...x...", "..x...x. ??x???x?", "x.x.x.x. x.xxx.xx",
                     "x...x...", "..x...x. ..x?..x? x.xxx.xx", 0.2, drumless=0.6),
    "march": Style(1, (70, 135), 2, 4, "x...x...", "x.??x.?? ..x...x. x..xx.x.", "x...x...",
                   "x...x...", "..x...x. ..xx..x. x...x...", 0.05, drumless=0.4),
    "six-eight": Style(1.5, (45, 135), 2, 3, "x....? x..x..", "...x..", "xxxxxx x.xx.x",
                       "x..x.. x....? x.xx.x", "xxxxxx .xx.xx ..x..x x..x..", 0.1, drumless=0.4),
    "latin": Style(1.3, (100, 190), 4, 2, "x..xx..x x..x..x.", "any x..x..x. ...x..x.", "xxxxxxxx x.xxx.xx",
                   "x..xx..x x..x..x. x..x.x..", "any x.x..x.x .x.x.x..", 0.6, drumless=0.25),
    "reggae": Style(0.8, (66, 150), 4, 4, "....x.......x... x...x...x...x...", "....x.......x...",
                    "x.x.x.x.x.x.x.x.", "any", "..x...x...x...x. ..xx..x?..xx..x?", 0.35),
}
# fmt: on


def compose() -> Piece:
    name = choices(list(STYLES), [style.share for style in STYLES.values()])[0]
    style = STYLES[name]
    piece = Piece((uniform(*style.bpm) + uniform(*style.bpm) * 0.5) / 1.5)
    piece.freedom = choice([0, uniform(0.03, 0.2), uniform(0.05, 0.35)])
    piece.swing = uniform(*style.swing)
    if piece.swing > 0.5:
        piece.swing -= max(0, piece.bpm - 180) / 1600
    elif style.parts == 4 and random() < 0.15:
        piece.swing, piece.swung = uniform(0.54, 0.66), 0.5
    is_acoustic = name not in ELECTRIC and random() < 0.75
    piece.programs = {
        TUNE: choice(LEADS),
        BASS: choice([32, 32, 32, 0, 43, 58]) if is_acoustic else randint(32, 39),
        CHORDS: choice([0, 0, 0, 24, 25, 26, 16, 61]) if is_acoustic else choice(STRUMMED),
        RIFF: choice(STRUMMED + LEADS),
        PAD: choice(PADS),
        DRUMS: choice([0, 32, 32, 40, 48] if is_acoustic else [0, 8, 16, 24, 25, 32]),
    }
    key, has_drums = randint(0, 11), random() > style.drumless
    while sum(piece.bars) * 60 / piece.bpm < 50:
        bars = choice([4, 8, 8, 8])
        harmony = progression(key, style.metre, choice([4, bars]), uniform(0, 0.55), choice([3, 4]))
        if style.metre == 4 and random() < (0.5 if name in ("shuffle", "slow blues") else 0.05):
            bars, harmony = 12, blues(key, 4)
        section(piece, name, harmony, bars, has_drums and random() < 0.92)
        piece.bars += [style.metre] * bars
    if name == "ska":
        # The loudest sounds must not always be the beats.
        on, off = uniform(0.6, 1), uniform(1.1, 1.7)
        piece.swing = choice([0.5, 0.5, 0.5, 0.66])
        piece.notes = [
            note._replace(velocity=note.velocity * (off if 0.3 < note.beat % 1 < 0.7 else on))
            for note in piece.notes
            if note.channel not in (TUNE, RIFF) or key % 2
        ]
    return piece


def pattern(style: Style, options: str, density: float) -> Rhythm:
    text = choice(options.replace("walk", "any").split())
    if text == "any":
        return rhythm(style.metre, style.parts, density, style.syncopation)
    steps = [at for at, mark in enumerate(text) if mark == "x" or (mark == "?" and random() < 0.4)]
    ends = [*steps[1:], len(text)]
    return [(at / style.parts, (end - at) / style.parts) for at, end in zip(steps, ends)]


def varied(style: Style, options: str, density: float, bars: int) -> list[Rhythm]:
    """One or two bars that come round, and are now and then played otherwise."""
    options, fancy = choice(options.split()), choice([0.1, 0.3, 0.9])
    usual = [pattern(style, options, density) for _ in range(choice([1, 2]))]
    return [
        pattern(style, options, density) if random() < fancy else usual[bar % len(usual)]
        for bar in range(bars)
    ]


def section(piece: Piece, name: str, harmony: Harmony, bars: int, has_drums: bool) -> None:
    style, start = STYLES[name], sum(piece.bars)
    if has_drums:
        drums(piece, name, start, bars)
    if random() < 0.9:
        bass(piece, style, harmony, start, bars)
    if random() < 0.88 or not has_drums:
        chords(piece, style, harmony, start, bars)
    if random() < 0.85:
        parts = style.parts * (2 if style.parts == 2 and piece.bpm < 120 and random() < 0.3 else 1)
        lines = phrases(style.metre, bars, parts, uniform(0.3, 0.92), style.syncopation)
        tune(piece, harmony, start, lines, style.metre, TUNE, randint(60, 78), uniform(75, 110))
    if random() < 0.35:
        order = [randint(0, 2) for _ in range(choice([3, 4, 8, style.parts * style.metre]))]
        lowest, velocity = randint(48, 72), uniform(55, 90)
        for bar, notes in enumerate(varied(style, "any", uniform(0.5, 1), bars)):
            for step, (at, length) in enumerate(notes):
                beat = bar * style.metre + at
                pitch = harmony.chord(beat, lowest)[order[step % len(order)]]
                piece.add(start + beat, length, pitch, velocity, RIFF)
    if random() < 0.35:
        changes = [
            at for at in range(bars * style.metre) if harmony.root(at) != harmony.root(at - 1)
        ]
        for beat, end in zip([0, *changes], [*changes, bars * style.metre]):
            for pitch in harmony.chord(beat, 58) if end > beat else []:
                piece.add(start + beat, end - beat, pitch, 62, PAD)


def drums(piece: Piece, name: str, start: int, bars: int) -> None:
    style, is_jazz = STYLES[name], name in ("swing", "jazz waltz")
    loud, lean = uniform(70, 115), choice([1, 0.85, 0.7, 0.7, 1.15])
    cymbal = RIDE if is_jazz else choice([HAT, HAT, HAT, RIDE, OPEN_HAT, 54, 70])
    voices = [
        (style.kick, choice([KICK, 35]), 0.5 if is_jazz else 1, 0.12),
        (style.snare, choice([SNARE, SNARE, 40, STICK, CLAP]), 0.5 if is_jazz else 1, 0.22),
        (style.cymbal, cymbal, uniform(0.55, 0.9), 0),
        *[("any", choice(SHAKERS), uniform(0.4, 0.8), 0.6)] * choice([0, 0, 1]),
    ]
    fills = {bar: choice([1, 1, 2]) for bar in range(3, bars, 4) if random() < 0.55}
    for options, sound, level, density in voices:
        if random() < 0.07:
            continue
        for bar, notes in enumerate(varied(style, options, density, bars)):
            for at, _ in notes:
                ghost = 0.55 if sound in (SNARE, 40) and random() < 0.7 else lean
                if at < style.metre - fills.get(bar, 0):
                    velocity = loud * level * (ghost if at % 1 else 1)
                    piece.add(start + bar * style.metre + at, 0.2, sound, velocity, DRUMS)
    if is_jazz:
        for beat in range(bars * style.metre):
            if beat % style.metre % 2:
                piece.add(start + beat, 0.2, FOOT, loud * 0.8, DRUMS)
    for bar, beats in fills.items():
        end, parts = start + (bar + 1) * style.metre, 3 if piece.swing > 0.56 else style.parts
        for step in range(beats * parts):
            if random() < 0.8:
                piece.add(end - beats + step / parts, 0.2, choice(TOMS), loud * 0.85, DRUMS)
        if random() < 0.7:
            piece.add(end - choice([0, 0, 0, 0.5]), 1, CRASH, loud, DRUMS)


def bass(piece: Piece, style: Style, harmony: Harmony, start: int, bars: int) -> None:
    options, velocity, lowest = choice(style.bass.split()), uniform(80, 115), randint(28, 36)
    if options == "walk":
        pitch = lowest + 7
        for beat in range(bars * style.metre):
            if beat % style.metre == 0 and random() < 0.8:
                pitch = harmony.chord(beat, lowest + choice([0, 0, 7]))[0]
            elif random() < 0.5:
                pitch = choice(harmony.chord(beat, lowest + 4))
            else:
                pitch += choice([-2, -1, 1, 2])
            piece.add(start + beat, uniform(0.8, 1), pitch, velocity, BASS)
            if random() < 0.1:
                piece.add(start + beat + 0.5, 0.4, pitch + choice([0, -5]), velocity * 0.7, BASS)
        return
    legato, roaming = uniform(0.5, 1), choice([0, 0.3, 0.7])
    for bar, notes in enumerate(varied(style, options, uniform(0.3, 0.7), bars)):
        for at, length in notes:
            beat = bar * style.metre + at
            chord = harmony.chord(beat, lowest)
            pitch = choice([*chord[1:], chord[0] + 12]) if at and random() < roaming else chord[0]
            if len(notes) == 2 and at and roaming:
                pitch = chord[2]
            piece.add(start + beat, length * legato, pitch, velocity, BASS)


def chords(piece: Piece, style: Style, harmony: Harmony, start: int, bars: int) -> None:
    lowest, velocity, legato = randint(45, 62), uniform(55, 95), choice([1, 1, 0.7, 0.35])
    strum, is_ahead = choice([0, 0, 0.012, 0.025]), random() < style.syncopation
    for bar, notes in enumerate(varied(style, style.chords, uniform(0.2, 0.6), bars)):
        for at, length in notes:
            beat = bar * style.metre + at
            level = velocity * uniform(0.8, 1.1)
            for string, pitch in enumerate(sorted(harmony.chord(beat + 0.5 * is_ahead, lowest))):
                late = (string - 1) * strum
                piece.add(start + beat + late, length * legato, pitch, level, CHORDS)
