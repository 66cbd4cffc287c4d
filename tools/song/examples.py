"""Writes the music and charts of the addon's examples. Name some of them to write only those."""

import sys
from pathlib import Path

import instruments as play
from mix import Track
from score import Note
from sketch import ChartNote, Sketch, arpeggio, chart_note, groove, strum, tune

FOLDER = Path(__file__).resolve().parents[2] / "godot_project" / "addons" / "rhythm" / "example"
HAT = play.cymbal(0.016, 7000)
CRASH = play.cymbal(0.45, 3800)


def kit(bars: range, kick: str, snare: str, hat: str, crashes: range) -> list[Track]:
    return [
        Track(play.kick, groove(bars, kick) + groove(crashes[-1:], "x"), -6),
        Track(play.snare, groove(bars[1:], snare), -8, reverb=0.2),
        Track(HAT, groove(bars, hat), -19),
        Track(CRASH, groove(crashes, "x"), -17, reverb=0.2),
    ]


def lane_of(note: Note, melody: list[Note]) -> int:
    """One of four lanes, so that a step in the melody is a step across them."""
    return sorted({it.pitch for it in melody}).index(note.pitch) % 4


def follow(melody: list[Note], first_lane: int = 0) -> list[ChartNote]:
    return [
        chart_note(it.beat, first_lane + lane_of(it, melody), (it.length - 0.5) * (it.length > 1))
        for it in melody
    ]


def duel() -> None:
    song, bars = Sketch(FOLDER / "duel", "Rooftop Duel", 112, 13), range(13)
    chords = [(53, 57, 60), (57, 60, 64), (55, 59, 62), (57, 60, 64)]
    phrases = [
        "69:4 72:4 76:4 72:4 74:2 72:2 69:4 67:6 -:2",
        "76:2 76:2 74:2 72:2 69:4 -:2 72:2 74:4 76:4 79:6 -:2",
        "81:2 79:2 76:4 79:2 76:2 74:2 72:2 74:2 76:2 72:2 67:2 69:6 -:2",
    ]
    calls = [it for turn, words in enumerate(phrases) for it in tune(1 + 4 * turn, words, -12)]
    answers = [it for turn, words in enumerate(phrases) for it in tune(3 + 4 * turn, words)]
    end = range(13, 14)
    song.record(
        "music",
        kit(bars, "x.....x.x.x.....", "....x.......x..o", "x.o.x.o.x.o.x.oo", range(1, 14, 4))
        + [
            Track(play.bass, arpeggio(bars, chords, "0--0..3.0-0..23.", -24), -11),
            Track(play.stab, strum(bars, chords, "..x...x....x..x.") + strum(end, chords), -18),
            Track(play.voice, calls, -8, echo=0.15, reverb=0.15),
        ],
    )
    song.record("vocals", [Track(play.voice, answers, -9, echo=0.15, reverb=0.2)])
    notes = follow(calls) + follow(answers, 4)
    for beat in (13.5, 15.5, 17, 29.5, 31, 33, 45.5, 46.5, 49):
        busy = {lane_of(it, answers) for it in answers if it.beat - 0.5 <= beat <= it.end}
        free = [lane for lane in range(4) if lane not in busy]
        notes.append(chart_note(beat, 4 + free[int(beat) % len(free)], kind="hurt"))
    song.chart(8, notes, stems={"vocals": "vocals.ogg"})


def drums() -> None:
    song, bars = Sketch(FOLDER / "drums", "Lantern Night", 126, 13), range(13)
    chords = [(50, 57, 62), (50, 57, 62), (48, 55, 60), (46, 53, 58), (50, 57, 62), (43, 50, 55)]
    melody = tune(
        1,
        "74:4 77:4 79:4 81:4 84:2 81:2 79:4 79:8 77:4 74:4 77:2 79:2 77:4 74:12 -:4 "
        "79:2 79:2 81:4 79:2 77:2 74:4 81:4 84:4 86:8 86:2 84:2 81:4 84:2 81:2 79:4 84:12 -:4 "
        "77:2 79:2 81:4 77:2 79:2 81:4 86:2 84:2 81:2 79:2 81:8 79:4 77:4 72:4 77:4 81:12 -:4 74:8",
    )
    # Eighths: s and r are the skin and the rim, capitals are big, = is a roll and @ a balloon.
    score = (
        "........ s.s.s.r. ssr.S... s.r.ssr. =====... ssr.rrs. s.s.R... "
        "ssr.ssr. @@@@@... rrs.rrs. ssrsS.R. ====..S. @@@@@@.. S"
    ).replace(" ", "")
    notes, strokes = [], []
    for step, mark in enumerate(score):
        beat, length = step / 2, (len(score) - step - len(score[step:].lstrip(mark))) / 2
        if mark in "sSrR":
            kind = {"S": "big_skin", "R": "big_rim"}.get(mark)
            notes.append(chart_note(beat, int(mark in "rR"), kind=kind))
            strokes.append(Note(beat, 0.5, 41 if mark in "sS" else 60, 0.6 + 0.4 * mark.isupper()))
        elif mark == "=" != score[step - 1]:
            notes.append(chart_note(beat, 0, length, width=2, kind="roll"))
        elif mark == "@" != score[step - 1]:
            notes.append(
                chart_note(beat, 0, length, kind="balloon", data={"hits": int(length * 3)})
            )
    song.record(
        "music",
        [
            Track(play.tom, strokes + groove(range(1), "x...x...x...x...", 60), -9, reverb=0.3),
            Track(play.kick, groove(bars, "x.......x.......") + groove(range(13, 14), "x"), -8),
            Track(play.bell, groove(bars, "x.oox.oox.oox.oo", 98), -27),
            Track(play.pluck, arpeggio(bars, chords, "0.21.2120.21.232"), -13, reverb=0.2),
            Track(play.bass, arpeggio(bars, chords, "0-----..0---1-..", -12), -15),
            Track(play.flute, melody, -12, echo=0.2, reverb=0.35),
            Track(CRASH, groove(range(1, 14, 4), "x"), -19),
        ],
    )
    song.chart(2, notes)


def touch() -> None:
    song, bars = Sketch(FOLDER / "touch", "Northern Lights", 108, 13), range(13)
    chords = [(57, 61, 64), (55, 59, 62), (57, 61, 64), (54, 57, 61), (59, 62, 66)]
    chords = [chords[0], *chords[1:] * 3, (50, 57, 66)]
    melody = tune(
        1,
        "74:4 78:4 79:4 83:4 81:12 76:4 78:2 81:2 85:2 81:2 78:4 76:4 78:12 -:4 "
        "83:4 81:4 79:2 78:2 74:4 76:12 81:4 85:2 83:2 81:2 78:2 76:4 81:4 83:12 -:4 "
        "86:4 83:4 86:2 83:2 79:4 81:12 85:4 85:2 81:2 78:2 81:2 85:4 88:4 86:12 -:4 86:8",
    )
    # A word for each note of the melody: lane, width, and a kind, a flick's way or a slide's lanes.
    shapes = (
        "0,2 2,2 4,2 2,2,up 0,2,4 2,2 0,1,drop 1,1,drop 2,1,drop 3,1,drop 4,2 0,3,left 4,2,1,3 "
        "0,3 3,3 1,2 3,2 2,2,up 4,2,0,2 0,2 5,1,drop 4,1,drop 3,1,drop 2,1,drop 0,2 3,3,right "
        "0,2,3,1,up 0,3 3,3 0,2 4,2 1,4,up 1,2,4,0 4,2 1,1,drop 2,1,drop 3,1,drop 4,1,drop "
        "0,3,left 3,3,right 2,2,0,4,2,up 0,6,up"
    )
    notes = []
    for sung, word in zip(melody, shapes.split(), strict=True):
        lane, width, *rest = word.split(",")
        stops = [int(it) for it in rest if it.isdigit()]
        path = [{"beat": 2.5 * (at + 1) / len(stops), "lane": it} for at, it in enumerate(stops)]
        path = [point | {"beat": round(point["beat"], 3)} for point in path]
        name = next((it for it in rest if it.isalpha()), None)
        kind = "drop" if name == "drop" else "flick" if name else "slide" if path else None
        data = {"direction": name} if kind == "flick" else None
        shape = {"width": int(width), "path": path, "kind": kind, "data": data}
        notes.append(chart_note(sung.beat, int(lane), 2.5 * bool(path), **shape))
    song.record(
        "music",
        kit(bars, "x.....x...x.....", "....o.......o...", "..x...x...x..ox.", range(1, 14, 4))
        + [
            Track(play.pad, strum(range(14), chords), -14, duck=0.3, reverb=0.4),
            Track(play.pluck, arpeggio(bars, chords, "0123432101234543", 12), -21, echo=0.4),
            Track(play.bass, arpeggio(bars, chords, "0-----0---0---..", -24), -13),
            Track(play.bell, melody, -11, echo=0.35, reverb=0.4),
            Track(play.flute, melody, -18, reverb=0.4),
        ],
    )
    song.chart(6, notes)


def highway() -> None:
    song, bars = Sketch(FOLDER / "highway", "Two for the Road", 120, 13), range(13)
    chords = [(50, 54, 57), (52, 55, 59), (48, 52, 55), (55, 59, 62)]
    melody = tune(
        1,
        "76:4 71:4 76:2 78:2 79:4 76:8 72:4 76:4 74:4 71:2 74:2 79:4 78:4 74:12 -:4 "
        "76:2 79:2 83:4 81:2 79:2 76:4 79:8 76:4 79:4 83:2 81:2 79:2 81:2 83:4 86:4 81:12 -:4 "
        "83:4 79:2 83:2 88:4 86:4 84:8 79:4 76:4 79:2 81:2 83:2 79:2 74:4 79:4 78:12 -:4 76:8",
    )
    song.record(
        "music",
        kit(bars, "x...x...x...x...", "....x.......x...", "o.x.o.x.o.x.o.xo", range(1, 14, 4))
        + [
            Track(play.bass, arpeggio(bars, chords, "0030003000300303", -12), -11, duck=0.6),
            Track(play.pad, strum(range(14), chords), -15, duck=0.7, reverb=0.4),
            Track(play.big_lead, melody, -9, duck=0.15, echo=0.25, reverb=0.3),
        ],
    )
    notes = follow(melody)
    for sung, note in zip(melody, notes, strict=True):
        if sung.length == 3 or sung.pitch > 84:
            note["kind"] = "star"
    song.chart(4, notes)


def dive() -> None:
    """Three sections of four bars, on the same chords, and a last chord."""
    song, chords = Sketch(FOLDER / "dive", "Up for Air", 100, 13), [(53, 57, 60), (55, 58, 62)]
    chords += [(50, 53, 57), (46, 53, 58)]
    every, reef, surface = range(12), range(4, 12), range(8, 12)
    melody = "77:4 81:2 84:4 81:2 79:4 82:6 79:2 74:8 77:4 81:2 86:4 84:2 81:4 82:4 81:4 79:4 77:4"
    song.record(
        "music",
        [
            Track(play.kick, groove(every, "x...x...x...x...") + groove(range(12, 13), "x"), -7),
            Track(play.pad, strum(range(13), chords), -15, duck=0.5, reverb=0.4),
            Track(play.bell, arpeggio(range(13), chords, "3...5...4...5...", 12), -20, echo=0.4),
            Track(play.bass, arpeggio(reef, chords, "0-.0..0-..0-.2-.", -12), -12),
            Track(play.pluck, arpeggio(reef, chords, "0123.4320123.543", 12), -17, echo=0.3),
            Track(HAT, groove(reef, "..x...x...x...xo"), -19),
            Track(play.snare, groove(surface, "....x.......x..o"), -9, reverb=0.25),
            Track(play.soft_lead, tune(8, melody + " 77:12"), -9, echo=0.25, reverb=0.3),
            Track(CRASH, groove(range(8, 13, 4), "x"), -19),
        ],
    )


if __name__ == "__main__":
    for example in (duel, drums, touch, highway, dive):
        if example.__name__ in sys.argv[1:] or not sys.argv[1:]:
            (FOLDER / example.__name__).mkdir(exist_ok=True)
            example()
