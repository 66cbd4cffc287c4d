"""Makes recordings wander in tempo, as a band does, to test the analysis on real sound.

Usage: warp.py SONGS FOLDER
SONGS holds <name>/audio.* and a truth.json with their beats. FOLDER gets a minute of each.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from perform import wander
from render import write
from sound import RATE

SECONDS = 60


def main(songs: Path, target: Path) -> None:
    np.random.seed(1)
    for audio in sorted(songs.glob("*/audio.*")):
        command = [
            "ffmpeg",
            "-v",
            "error",
            "-i",
            audio,
            "-ac",
            "1",
            "-ar",
            str(RATE),
            "-f",
            "f32le",
            "-",
        ]
        samples = np.frombuffer(subprocess.check_output(command), np.float32)
        beats = np.array(json.loads(audio.with_name("truth.json").read_text())["beats"])
        # The playing speed changes, as a tape's would: slowly by 3 %, and from bar to bar by 1 %.
        speeds = np.exp(0.03 * wander(2 * SECONDS, 12) + 0.01 * wander(2 * SECONDS, 2))
        played = np.arange(SECONDS * RATE) / RATE
        source = beats[0] + np.cumsum(np.interp(played, np.arange(2 * SECONDS) / 2, speeds)) / RATE
        warped = np.interp(source * RATE, np.arange(len(samples)), samples, right=0)
        moved = np.interp(beats[beats < source[-1]], source, played)
        write(target / audio.parent.name, warped.clip(-1, 1), beats=moved.round(4).tolist())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
