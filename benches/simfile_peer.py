"""Times Python's simfile on the StepMania files of a folder, from the bytes to notes in seconds.

Prints the seconds of the quickest of three passes, and the number of notes.
Usage: simfile_peer.py FOLDER
"""

import sys
import time
import warnings
from pathlib import Path

warnings.simplefilter("ignore")

import simfile
from simfile.notes import NoteData
from simfile.notes.timed import time_notes
from simfile.timing import TimingData


def count_timed_notes(path: Path) -> int:
    song = simfile.open(str(path), strict=False)
    return sum(
        sum(1 for _ in time_notes(NoteData(chart), TimingData(song, chart)))
        for chart in song.charts
    )


def one_pass(paths: list[Path]) -> tuple[float, int]:
    start = time.perf_counter()
    notes = sum(map(count_timed_notes, paths))
    return time.perf_counter() - start, notes


if __name__ == "__main__":
    files = [path for path in Path(sys.argv[1]).iterdir() if path.suffix in (".sm", ".ssc")]
    print(*min(one_pass(files) for _ in range(3)))
