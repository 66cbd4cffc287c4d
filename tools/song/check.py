"""Measures the written charts against the decoded recording; exits with 1 on a fault."""

import json
import subprocess
import sys
from itertools import combinations

import numpy as np

import charts
from dsp import RATE, Signal, cut
from render import RECORDING, chart_path

_SEARCH = round(0.04 * RATE)
_WINDOW = round(0.006 * RATE)
_TOLERANCE_MS = 5


def decode() -> Signal:
    command = ["oggdec", "--quiet", "--raw", "--output=-", str(RECORDING)]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, "<i2").reshape(-1, 2).T.astype(np.float64) / 32768


def attack_errors(sound: Signal, times: list[float]) -> Signal:
    """Milliseconds from each time to the steepest rise in treble energy within 40 ms of it."""
    energy = np.cumsum((cut(sound, "highpass", 3000) ** 2).sum(axis=0))
    offsets = np.arange(-_SEARCH, _SEARCH + 1)
    at = np.round(np.array(times) * RATE).astype(int)[:, None] + offsets
    rise = (energy[at + _WINDOW] - energy[at]) / (energy[at] - energy[at - _WINDOW] + 1e-6)
    return np.asarray(offsets[rise.argmax(axis=1)] * 1000 / RATE)


def _seconds(beat: float, tempo: list[dict[str, float]]) -> float:
    """Reads the file's own tempo map, not the score's, so that a wrong one is caught."""
    ends = [change["beat"] for change in tempo[1:]] + [beat]
    return sum(
        max(0, min(beat, end) - change["beat"]) * 60 / change["bpm"]
        for change, end in zip(tempo, ends, strict=True)
    )


def main() -> int:
    sound = decode()
    peak = np.abs(sound).max()
    print(f"{sound.shape[1] / RATE:.1f} s, peak {20 * np.log10(peak):.1f} dBFS")
    failed = bool(peak > 0.99)
    for difficulty in charts.DIFFICULTIES:
        chart = json.loads(chart_path(difficulty).read_text(encoding="utf-8"))
        notes = chart["notes"]
        overlaps = sum(
            a["lane"] == b["lane"] and b["beat"] <= a["beat"] + a.get("length", 0)
            for a, b in combinations(notes, 2)
        )
        beats = sorted({note["beat"] for note in notes})
        times = [chart["first_beat"] + _seconds(beat, chart["tempo"]) for beat in beats]
        errors = np.abs(attack_errors(sound, times))
        astray = [beat for beat, ms in zip(beats, errors, strict=True) if ms > _TOLERANCE_MS]
        print(
            f"{difficulty.name}: {len(notes)} notes, {sum('length' in n for n in notes)} holds, "
            f"{len(notes) - len(beats)} chords, {overlaps} overlaps; attacks off by "
            f"{np.median(errors):.2f} ms (median), {errors.max():.2f} ms (worst)"
        )
        if astray:
            print(f"  no attack within {_TOLERANCE_MS} ms of beats {astray}")
        failed |= bool(overlaps or astray)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
