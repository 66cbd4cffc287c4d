"""Passages of music that people wrote, from MusicXML scores and from MIDI files."""

import zipfile
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path
from random import choice, randint, random, uniform
from typing import NamedTuple
from xml.etree import ElementTree

import mido

import classical
from piece import DRUMS, Note, Piece

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
SHORTEST_RUN = 16


class Bar(NamedTuple):
    beats: int
    """0 if the bar is incomplete, or in a metre that is not learnt."""
    notes: list[Note]


def counted(upper: int, lower: int) -> tuple[int, float]:
    """The beats in a bar of that time signature, and the quarter notes in a beat."""
    beats, unit = (upper // 3, 3) if upper in (6, 9, 12) else (upper, 1)
    return beats if beats in (2, 3, 4) else 0, unit * 4 / lower


def read_part(part: ElementTree.Element, channel: int) -> Iterator[Bar]:
    divisions, beats, unit = 1.0, 4, 1.0
    ties: dict[int, tuple[list[Note], int]] = {}
    for measure in part.iter("measure"):
        notes: list[Note] = []
        now = start = end = 0.0
        for item in measure:
            divisions = float(item.findtext("divisions") or divisions)
            if (item.findtext("time/beats") or "").isdigit():
                beats, unit = counted(
                    *(int(item.findtext(f"time/{it}")) for it in ("beats", "beat-type"))
                )
            length = float(item.findtext("duration") or 0) / divisions / unit
            if item.find("chord") is None:
                start, now = now, now + (-length if item.tag == "backup" else length)
            end = max(end, now)
            if length == 0 or (step := item.findtext("pitch/step")) is None:
                continue
            pitch = 12 * int(item.findtext("pitch/octave")) + 12 + SEMITONES[step]
            pitch += int(float(item.findtext("pitch/alter") or 0))
            if item.find("tie[@type='stop']") is not None and pitch in ties:
                bar, at = ties[pitch]
                bar[at] = bar[at]._replace(length=bar[at].length + length)
                continue
            ties[pitch] = (notes, len(notes))
            is_short = item.find(".//staccato") is not None
            notes.append(
                Note(start, length / (1 + is_short), pitch, 62 if channel else 74, channel)
            )
        yield Bar(beats if abs(end - beats) < 0.05 else 0, notes)


def read_score(path: Path) -> list[list[Bar]]:
    """The runs of whole bars in one metre."""
    with zipfile.ZipFile(path) as archive:
        name = next(it for it in archive.namelist() if it.endswith("xml") and "META" not in it)
        root = ElementTree.fromstring(archive.read(name))
    parts = [list(read_part(part, min(at, 8))) for at, part in enumerate(root.iter("part"))]
    bars = [
        Bar(min(it.beats for it in bar), [n for it in bar for n in it.notes]) for bar in zip(*parts)
    ]
    runs = [list(run) for beats, run in groupby(bars, lambda bar: bar.beats) if beats]
    return [run for run in runs if len(run) >= SHORTEST_RUN]


def passage(run: list[Bar]) -> Piece:
    """Some of `run`, at a tempo that suits how many notes it has."""
    bars = run[randint(0, max(0, len(run) - 24)) :][:64]
    onsets = sum(len({round(note.beat, 2) for note in bar.notes}) for bar in bars[:24])
    each_beat = max(0.8, onsets / sum(bar.beats for bar in bars[:24]))
    usual = 150 / each_beat**0.42
    piece = Piece(min(usual * 2 ** uniform(-0.65, 0.4), 60 * 11 / each_beat))
    piece.bars = [bar.beats for bar in bars]
    classical.cast(piece)
    shift, drop = randint(-5, 5), choice([0, 0, 12])
    for start, bar in zip(accumulate(piece.bars, initial=0), bars):
        for beat, length, pitch, velocity, channel in bar.notes:
            piece.add(
                start + beat, length, pitch + shift - drop * (channel == 3), velocity, channel
            )
    return piece


def read_midi(path: Path) -> Piece | None:
    """`None` unless the file is well formed, has one metre, and keeps to its own beats."""
    try:
        file = mido.MidiFile(path, clip=True)
    except mido.KeySignatureError:
        return None
    events = sorted(
        (pair for track in file.tracks for pair in zip(accumulate(it.time for it in track), track)),
        key=lambda pair: pair[0],
    )
    metres = {(it.numerator, it.denominator) for _, it in events if it.type == "time_signature"}
    beats, unit = counted(*next(iter(metres), (4, 4)))
    tempos = sorted(it.tempo for _, it in events if it.type == "set_tempo") or [500_000]
    piece, held, volumes = Piece(60e6 / tempos[len(tempos) // 2] / unit), {}, {}
    for tick, event in events:
        beat = tick / file.ticks_per_beat / unit
        if event.type == "program_change":
            piece.programs[event.channel] = event.program
        elif event.is_cc(7):
            volumes[event.channel] = event.value
        elif event.type in ("note_on", "note_off"):
            if started := held.pop((event.channel, event.note), None):
                piece.add(started[0], beat - started[0], event.note, started[1], event.channel)
            if event.type == "note_on" and event.velocity:
                velocity = event.velocity * volumes.get(event.channel, 100) / 110
                held[event.channel, event.note] = (beat, velocity)
    places = [round(note.beat * 12) % 12 for note in piece.notes]
    on_beats = places.count(0)
    is_on_grid = on_beats > 0.27 * len(places) and on_beats == max(map(places.count, range(12)))
    if len(metres) > 1 or not beats or not is_on_grid or not 60 <= piece.bpm <= 210:
        return None
    piece.bars = [beats] * int(max(note.beat for note in piece.notes) / beats)
    return piece


def cover(song: Piece, is_faithful: bool) -> Piece:
    """Some of `song`, in another key and tempo. Unless faithful, on other instruments too."""
    first = randint(0, max(0, len(song.bars) - 24))
    start, shift = sum(song.bars[:first]), randint(-4, 4)
    piece = Piece(song.bpm * uniform(0.85, 1.15), uniform(0.03, 0.35), bars=song.bars[first:][:64])
    piece.programs, silent = dict(song.programs), None
    if not is_faithful:
        silent = choice([None, None, DRUMS, randint(0, 8)])
        for channel, program in song.programs.items():
            if channel != DRUMS and program < 96 and random() < 0.5:
                piece.programs[channel] = choice([0, program // 8 * 8 + randint(0, 7)])
    for beat, length, pitch, velocity, channel in song.notes:
        if 0 <= beat - start < sum(piece.bars) and channel != silent:
            piece.add(beat - start, length, pitch + shift * (channel != DRUMS), velocity, channel)
    return piece
