"""Records the material for training or for testing, with its exact beats.

Usage: render.py {training,testing} FOLDER FIRST COUNT
Writes FOLDER/<number>/audio.wav and truth.json. The number is the piece's seed.
"""

import json
import random
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.io import wavfile

import band
import bare
import classical
import scores
import sound
from perform import perform
from piece import Piece

SECONDS = 36
CORPUS = Path(find_spec("music21").origin).parent / "corpus"
SOURCES = {
    "training": (
        "sf2/FluidR3_GM.sf2 sf3/MuseScore_General_Lite.sf3",
        "beethoven mozart schumann_robert joplin handel cpebach weber verdi",
        "games/simutrans/music",
    ),
    "testing": (
        "sf2/TimGM6mb.sf2",
        "haydn schumann_clara",
        "games/openttd/baseset/openmsx planetblupi/music",
    ),
}
"""Sound fonts, composers and folders of MIDI songs. The two uses have none in common."""


def makers(composers: str, folders: str, is_testing: bool) -> dict[str, Callable[[], Piece]]:
    files = sorted(path for name in composers.split() for path in (CORPUS / name).rglob("*.mxl"))
    runs = [run for path in files for run in scores.read_score(path)]
    lengths = [min(len(run), 150) for run in runs]
    files = sorted(
        path for name in folders.split() for path in Path("/usr/share", name).glob("*.mid")
    )
    songs = [song for path in files if (song := scores.read_midi(path))]
    print(f"{sum(map(len, runs))} bars of scores and {len(songs)} songs", flush=True)
    return {
        "band": band.compose,
        "classical": classical.compose,
        "score": lambda: scores.passage(random.choices(runs, lengths)[0]),
        "song": lambda: scores.cover(random.choice(songs), is_testing),
        "bare": bare.compose,
    }


def write(folder: Path, samples: NDArray, **truth: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    wavfile.write(folder / "audio.wav", sound.RATE, (samples * 32767).astype(np.int16))
    (folder / "truth.json").write_text(json.dumps(truth))


def main(use: str, target: Path, first: int, count: int) -> None:
    fonts, composers, folders = SOURCES[use]
    samplers = [sound.Sampler(f"/usr/share/sounds/{font}") for font in fonts.split()]
    kinds = makers(composers, folders, use == "testing")
    shares = [1, 0, 1, 1, 0] if use == "testing" else [44, 17, 29, 10, 16]
    for number in range(first, first + count):
        random.seed(f"{use} {number}")
        np.random.seed(random.getrandbits(32))
        folder = target / f"{number:05}"
        if use == "training" and number % 20 == 0:
            is_steady = number % 100 == 0
            noise = (
                sound.noise(SECONDS) if is_steady else bare.record(bare.knocks(SECONDS), SECONDS)
            )
            write(folder, noise, beats=[], downbeats=[], metre="")
            continue
        kind = random.choices(list(kinds), shares)[0]
        piece = kinds[kind]()
        if len(piece.notes) < 50:
            continue
        strokes, beats, places = perform(piece)
        seconds = min(SECONDS, beats[-1])
        if kind == "bare":
            samples = bare.record(strokes, seconds)
        else:
            sampler = random.choice(samplers)
            samples = sound.record(sampler, strokes, piece.programs, seconds, 60 / piece.bpm)
        write(
            folder,
            samples,
            beats=beats[beats < seconds].round(4).tolist(),
            downbeats=beats[(beats < seconds) & (places == 0)].round(4).tolist(),
            metre=f"{piece.bars[0]}/4",
            category=kind,
        )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
