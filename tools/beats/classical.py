"""Composes for a piano or a few players without drums, and chooses who plays a score."""

from random import choice, choices, randint, random, uniform

from harmony import Harmony, phrases, progression, tune
from piece import TUNE, Piece

ENSEMBLES = [
    (9, [[0, 0, 0, 1, 2]]),
    (1, [[4, 6, 11, 12, 19, 21, 24, 25, 46]]),
    (2.5, [[40, 48, 49, 44]]),
    (2, [[40, 71, 73, 68], [40, 41], [41, 48], [42, 43]]),
    (1.2, [[56, 71, 73, 68], [60, 71, 65], [60, 57, 69], [58, 70]]),
    (1.5, [[40, 42, 52, 53, 71, 73], [0], [0], [0]]),
    (0.8, [[48, 73, 52], [48, 45], [60, 48, 45], [48, 45]]),
]
"""How often each group plays, and the instruments for its voices from the top down."""


def cast(piece: Piece) -> None:
    voices = choices([voices for _, voices in ENSEMBLES], [share for share, _ in ENSEMBLES])[0]
    programs = [choice(voice) for voice in voices]
    piece.programs = {channel: programs[min(channel, len(programs) - 1)] for channel in range(9)}
    piece.pedal = programs[-1] < 3 and random() < 0.6
    piece.freedom = choice([uniform(0.1, 0.4), uniform(0.3, 0.7), uniform(0.4, 1)])
    piece.has_dynamics = False


def compose() -> Piece:
    metre = choice([2, 2, 3, 3, 3, 4, 4, 4])
    is_compound = random() < (0.4 if metre == 2 else 0.1)
    piece = Piece(uniform(48, 125) if is_compound else (uniform(45, 190) + uniform(45, 150)) / 2)
    cast(piece)
    key, texture = randint(0, 11), choice(TEXTURES)
    while sum(piece.bars) * 60 / piece.bpm < 50:
        bars, start = choice([4, 8, 8]), sum(piece.bars)
        if random() < 0.4:
            key, texture = (key + choice([0, 5, 7])) % 12, choice(TEXTURES)
        grids = [3, 3, 6] if is_compound else [2, 2, 2, 4, 4, 4, 3, 6]
        parts = choice([it for it in grids if 2.1 < it * piece.bpm / 60 < 11.5] or [4])
        harmony = progression(key, metre, bars, uniform(0.05, 0.85), choice([3, 3, 4]))
        texture(piece, harmony, start, metre, parts)
        if random() < 0.9:
            fine = choice([3, parts] if is_compound else [2, 4 if piece.bpm < 150 else 2])
            lines = phrases(metre, bars, fine, uniform(0.15, 1), choice([0, 0.05, 0.2]))
            tune(piece, harmony, start, lines, metre, TUNE, randint(66, 81), uniform(68, 90))
        piece.bars += [metre] * bars
    return piece


def broken_chords(piece: Piece, harmony: Harmony, start: int, metre: int, parts: int) -> None:
    length = choice([parts, parts * metre, parts * (2 if metre == 4 else metre)])
    wave = [min(step, length - step, 7) for step in range(length)]
    rising = [step % 7 for step in range(length)]
    chance = [0] + [randint(1, 5) for _ in range(length - 1)]
    alberti = [(0, 2, 1, 2)[step % 4] for step in range(length)]
    shape, lowest = choice([wave, rising, chance, alberti]), randint(36, 52)
    has_bass, has_both_hands = random() < 0.5, random() < 0.25
    for step in range(len(harmony.roots) * parts):
        beat, height = step / parts, shape[step % length]
        ladder = sorted(harmony.chord(beat, harmony.chord(beat, lowest)[0]))[:3]
        pitch = ladder[height % 3] + 12 * (height // 3)
        piece.add(start + beat, (1 if height else 2) / parts, pitch, 52 if height else 60, 2)
        if has_both_hands and height:
            piece.add(start + beat, 1 / parts, ladder[-height % 3] + 24, 48, 1)
        if has_bass and step % (parts * metre) == 0:
            piece.add(start + beat, metre * 0.9, ladder[0] - 12, 62, 3)


def bass_and_chords(piece: Piece, harmony: Harmony, start: int, metre: int, parts: int) -> None:
    parts = 3 if parts % 3 == 0 else choice([1, 2]) if metre > 2 else 2
    cycle = choice([parts, parts * metre]) if parts > 1 else 3 if metre == 3 else 2
    legato, lowest, is_pulsing = uniform(0.35, 1), randint(33, 43), random() < 0.3
    for step in range(len(harmony.roots) * parts):
        beat = step / parts
        if step % cycle == 0:
            pitch = harmony.chord(beat, lowest)[0 if beat % metre == 0 else choice([0, 2])]
            piece.add(start + beat, legato * choice([1, cycle]) / parts, pitch, 68, 3)
        if (step % cycle or is_pulsing) and random() < 0.95:
            for pitch in harmony.chord(beat, 53):
                piece.add(start + beat, legato / parts, pitch, 52, 2)


def block_chords(piece: Piece, harmony: Harmony, start: int, metre: int, parts: int) -> None:
    bars = phrases(metre, len(harmony.roots) // metre, 3 if parts % 3 == 0 else 2, 0.35, 0.03)
    legato = choice([1, 1, 0.5])
    for bar, notes in enumerate(bars):
        for at, length in notes:
            beat = bar * metre + at
            piece.add(start + beat, length * legato, harmony.chord(beat, 36)[0], 62, 3)
            for pitch in harmony.chord(beat, randint(52, 57)):
                piece.add(start + beat, length * legato, pitch, 56, choice([1, 2]))


def counterpoint(piece: Piece, harmony: Harmony, start: int, metre: int, parts: int) -> None:
    for channel, centre in [(3, 46), (2, 57), (1, 65)][: randint(1, 3)]:
        grid = choice([parts, 3 if parts % 3 == 0 else 2])
        bars = phrases(metre, len(harmony.roots) // metre, grid, uniform(0.35, 1), 0.08)
        tune(piece, harmony, start, bars, metre, channel, centre, 66)


TEXTURES = [broken_chords, broken_chords, bass_and_chords, block_chords, counterpoint]
