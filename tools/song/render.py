"""Writes the song's recording and charts into the Godot project."""

import subprocess
from pathlib import Path

import numpy as np

import charts
import mix
import score
from dsp import RATE

FOLDER = Path(__file__).resolve().parents[2] / "godot_project" / "songs" / score.SLUG
RECORDING = FOLDER / f"{score.SLUG}.ogg"


def chart_path(difficulty: charts.Difficulty) -> Path:
    return FOLDER / f"{difficulty.name.lower()}.rchart"


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for difficulty in charts.DIFFICULTIES:
        chart_path(difficulty).write_text(charts.text(difficulty), encoding="utf-8", newline="\n")
    samples = np.round(mix.render().T * 32767).astype("<i2")
    # oggenc picks a random serial number unless given one, which would change the file.
    command = ["oggenc", "--quiet", "--raw", f"--raw-rate={RATE}", "--quality=4", "--serial=1"]
    command += [f"--title={score.TITLE}", "--artist=Rhythm", f"--output={RECORDING}", "-"]
    subprocess.run(command, input=samples.tobytes(), check=True)


if __name__ == "__main__":
    main()
