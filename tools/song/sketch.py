"""A short piece written as text, and its mix. Times are beats, in bars of four."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import mix
from dsp import RATE, Signal, cut, gain, gate, timeline
from score import BEATS_PER_BAR, STEP, Note

Chord = tuple[int, ...]
ChartNote = dict[str, object]
_TAIL_SECONDS = 2.0


def tune(bar: int, words: str, shift: int = 0) -> list[Note]:
    """`pitch:sixteenths` words from the start of a bar, with `-` for a rest."""
    notes, beat = [], float(bar * BEATS_PER_BAR)
    for word in words.split():
        pitch, steps = word.split(":")
        if pitch != "-":
            notes.append(Note(beat, int(steps) * STEP, int(pitch) + shift))
        beat += int(steps) * STEP
    return notes


def groove(bars: range, steps: str, pitch: int = 0) -> list[Note]:
    """The same sixteenths in each bar: `x` is loud, `o` soft and `.` silent."""
    return [
        Note(bar * BEATS_PER_BAR + step * STEP, STEP, pitch, 1.0 if mark == "x" else 0.55)
        for bar in bars
        for step, mark in enumerate(steps)
        if mark != "."
    ]


def arpeggio(bars: range, chords: list[Chord], steps: str, shift: int = 0) -> list[Note]:
    """A digit is that note of the bar's chord, counted on into the octave above; `-` holds it."""
    notes = []
    for bar in bars:
        chord = chords[bar % len(chords)]
        for step, mark in enumerate(steps):
            if mark.isdigit():
                octave, place = divmod(int(mark), len(chord))
                length = len(steps) - step - len(steps[step + 1 :].lstrip("-"))
                beat = bar * BEATS_PER_BAR + step * STEP
                notes.append(Note(beat, length * STEP, chord[place] + 12 * octave + shift))
    return notes


def strum(bars: range, chords: list[Chord], steps: str = "x" + "-" * 15) -> list[Note]:
    """Whole chords at each `x`."""
    return [note for place in "012" for note in arpeggio(bars, chords, steps.replace("x", place))]


@dataclass(frozen=True)
class Sketch:
    folder: Path
    title: str
    bpm: int
    bars: int

    def perform(self, tracks: list[mix.Track]) -> Signal:
        """A track's `level` is here the peak of its loudest note, in dBFS."""
        beat = 60 / self.bpm
        time = timeline(self.bars * BEATS_PER_BAR * beat + _TAIL_SECONDS)
        pump = np.cos(np.pi / 2 * np.minimum(time % beat / 0.24, 1)) ** 2
        pump *= np.minimum(time % beat / 0.004, 1)
        dry, send = np.zeros((2, 2, len(time)))
        for track in tracks:
            stem, voice = np.zeros_like(dry), cache(track.instrument)
            for note in track.notes:
                start = round(note.beat * beat * RATE)
                sound = voice(note.pitch, note.length * beat)[:, : len(time) - start]
                stem[:, start : start + sound.shape[1]] += note.velocity * sound
            stem *= gain(track.level) / np.abs(stem).max() * (1 - track.duck * pump)
            delay = round(0.75 * beat * RATE)
            stem[:, delay:] += track.echo * cut(stem[:, :-delay], "lowpass", 3000)
            dry += stem
            send += track.reverb * stem
        return mix.limit(cut(dry + mix.reverb(send), "highpass", 30)) * gate(time, 0.001, 1.0)

    def record(self, name: str, tracks: list[mix.Track]) -> None:
        """In mono at a low quality, because every copy of the addon carries it."""
        samples = np.round(self.perform(tracks).mean(axis=0) * 32767).astype("<i2")
        command = ["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--serial=1"]
        command += ["--resample=24000", "--quality=0", f"--output={self.folder / name}.ogg", "-"]
        subprocess.run(command, input=samples.tobytes(), check=True)

    def chart(self, lanes: int, notes: list[ChartNote], **fields: object) -> None:
        head = {"version": 2, "title": self.title, "audio": "music.ogg", **fields, "lanes": lanes}
        head["tempo"] = [{"beat": 0, "bpm": self.bpm}]
        lines = [f"  {json.dumps(key)}: {json.dumps(value)}," for key, value in head.items()]
        ordered = sorted(notes, key=lambda note: (note["beat"], note["lane"]))
        body = ",\n".join(f"    {json.dumps(note)}" for note in ordered)
        text = "\n".join(["{", *lines, '  "notes": [', body, "  ]", "}", ""])
        (self.folder / "chart.rchart").write_text(text, encoding="utf-8", newline="\n")


def chart_note(beat: float, lane: int, length: float = 0, **fields: object) -> ChartNote:
    """Leaves out what a chart file need not say."""
    note: ChartNote = {"beat": beat if beat % 1 else int(beat), "lane": lane}
    given = {"length": length if length % 1 else int(length), **fields}
    return note | {
        key: value for key, value in given.items() if value and (key, value) != ("width", 1)
    }
