"""Shows how often the beats of a stretch are right, for each level of its confidence.

Usage: calibrate.py RHYTHM FOLDER
FOLDER holds <name>/audio.* and a truth.json with its beats.
"""

import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SLACK = 0.07
LEVELS = [0, 0.5, 0.7, 0.9, 1.01]


def f_measure(found: NDArray, truth: NDArray, start: float, end: float) -> float:
    ours, theirs = (it[(it >= start - SLACK) & (it < end - SLACK)] for it in (found, truth))
    hits = sum(np.abs(truth - time).min() <= SLACK for time in ours)
    return 2 * hits / max(1, len(ours) + len(theirs))


def is_right(found: NDArray, truth: NDArray, start: float, end: float) -> bool:
    """Whether the beats between two times are the true ones, or those at half or twice the tempo."""
    doubled = np.sort([*truth, *(truth[1:] + truth[:-1]) / 2])
    counts = [truth, truth[::2], truth[1::2], doubled]
    return any(f_measure(found, beats, start, end) >= 0.9 for beats in counts)


def main(rhythm: str, folder: Path) -> None:
    rows = []
    for audio in sorted(folder.glob("*/audio.*")):
        report = json.loads(subprocess.check_output([rhythm, "analyze", "--json", audio]))
        found = np.array(report["beats"])
        truth = np.array(json.loads(audio.with_name("truth.json").read_text())["beats"])
        for stretch in report["stretches"]:
            start, end = stretch["start"], stretch["end"]
            if truth[0] < (start + end) / 2 < truth[-1]:
                rows.append((stretch["confidence"], is_right(found, truth, start, end)))
    confidence, right = np.array(rows).T
    for low, high in pairwise(LEVELS):
        if (within := (confidence >= low) & (confidence < high)).any():
            print(f"from {low}: {within.sum()} stretches, {right[within].mean():.2f} right")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
