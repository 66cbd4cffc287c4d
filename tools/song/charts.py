"""Picks from the score what each difficulty plays, and writes it as `.rchart` text."""

import json
from dataclasses import dataclass

import score
from lanes import LANES, Hit, assign, hand

_FIRST_NOTE_BEAT = 2 * score.BEATS_PER_BAR
_SHORTEST_SUSTAIN = 1.5


@dataclass(frozen=True)
class Difficulty:
    """Gaps are in beats."""

    name: str
    least_gap: float
    release_gap: float
    backing: tuple[str, ...]
    backing_gap: float
    plays_during_holds: bool
    chords_on: tuple[str, ...]


@dataclass(frozen=True, order=True)
class ChartNote:
    beat: float
    lane: int
    length: float = 0.0


DIFFICULTIES = (
    Difficulty("Easy", 1.0, 1.0, (), 1.0, False, ("section",)),
    Difficulty("Normal", 0.5, 0.5, ("tom", "snare", "kick"), 1.0, False, ("section", "crash")),
    Difficulty(
        "Hard",
        0.25,
        0.5,
        ("tom", "snare", "kick", "bass"),
        0.5,
        True,
        ("section", "crash", "snare"),
    ),
)


def notes(difficulty: Difficulty) -> list[ChartNote]:
    hits = _with_backing(_melody(difficulty), difficulty)
    chart = [
        ChartNote(hit.beat, lane, hit.hold) for hit, lane in zip(hits, assign(hits), strict=True)
    ]
    accents = {beat for source in difficulty.chords_on for beat in _accents(source)}
    for note in [note for note in chart if note.beat in accents]:
        chart += _partner(note, chart)
    return sorted(chart)


def text(difficulty: Difficulty) -> str:
    header = {
        "version": 1,
        "title": score.TITLE,
        "artist": "Rhythm",
        "difficulty": difficulty.name,
        "audio": f"{score.SLUG}.ogg",
        "preview": round(score.seconds(score.SECTION_BEATS["drop"]), 3),
        "lanes": LANES,
        "first_beat": score.FIRST_BEAT_SECONDS,
        "tempo": [
            {"beat": 0, "bpm": score.SLOW_BPM},
            {"beat": score.TEMPO_CHANGE_BEAT, "bpm": score.FAST_BPM},
        ],
    }
    cues = [json.dumps({"beat": beat, "name": name}) for name, beat in score.SECTION_BEATS.items()]
    fields = [f'  "{key}": {json.dumps(value)}' for key, value in header.items()]
    for key, rows in (("cues", cues), ("notes", [_row(note) for note in notes(difficulty)])):
        fields.append(f'  "{key}": [\n    ' + ",\n    ".join(rows) + "\n  ]")
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _row(note: ChartNote) -> str:
    length = f', "length": {note.length:g}' if note.length else ""
    return f'{{"beat": {note.beat:g}, "lane": {note.lane}{length}}}'


def _melody(difficulty: Difficulty) -> list[Hit]:
    hits = []
    for note in score.melody():
        # Where sixteenths are too fast, the hook's syncopation still fits between eighths.
        fits = note.beat % difficulty.least_gap == 0 or note.length > difficulty.least_gap
        if fits and note.beat >= _FIRST_NOTE_BEAT:
            hold = note.length - difficulty.release_gap if note.length >= _SHORTEST_SUSTAIN else 0
            hits.append(Hit(note.beat, note.pitch, hold if hold >= 1 else 0))
    return hits


def _with_backing(melody: list[Hit], difficulty: Difficulty) -> list[Hit]:
    """Fills the melody's gaps with drums and bass, the parts named first taking their places."""
    hits = list(melody)
    holds = [(hit.beat, hit.beat + hit.hold) for hit in melody if hit.hold]
    for name in difficulty.backing:
        for note in score.part(name):
            if name == "kick" and note.velocity < 1:
                continue  # The melody masks a soft kick, and a player must hear every note.
            held = any(start <= note.beat <= end for start, end in holds)
            # A drum fill is in the foreground, so it may be as fast as the melody.
            is_fill = name in ("tom", "snare") and not held
            gap = difficulty.least_gap if is_fill else difficulty.backing_gap
            if (
                note.beat > _FIRST_NOTE_BEAT
                and (difficulty.plays_during_holds or not held)
                and all(abs(note.beat - hit.beat) >= gap for hit in hits)
                and all(note.beat != end for _, end in holds)
            ):
                hits.append(Hit(note.beat))
    return sorted(hits, key=lambda hit: hit.beat)


def _accents(source: str) -> list[float]:
    if source == "section":
        return [*score.SECTION_BEATS.values(), score.END_BEAT - score.BEATS_PER_BAR]
    return [note.beat for note in score.part(source) if note.velocity == 1]


def _partner(note: ChartNote, chart: list[ChartNote]) -> list[ChartNote]:
    """A second note for the other hand, if that hand has a finger with time to spare."""

    def rest(lanes: list[int]) -> float:
        return min(
            max(other.beat - note.beat, note.beat - other.beat - other.length)
            for other in chart
            if other.lane in lanes
        )

    others = [lane for lane in range(LANES) if hand(lane) != hand(note.lane)]
    lane = max(others, key=lambda lane: rest([lane]))
    in_fast_run = any(0 < abs(other.beat - note.beat) < 0.5 for other in chart)
    if in_fast_run or rest(others) < 0.5 or rest([lane]) <= 0.5:
        return []
    return [ChartNote(note.beat, lane)]
