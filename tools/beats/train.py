"""Trains the network that hears beats, and writes its weights for rust/rhythm-analysis.

Usage: train.py FOLDER WEIGHTS STEPS [CATEGORY...]
FOLDER holds what render.py wrote, with cues.f32 beside each recording. Training goes on from
WEIGHTS if that file exists. If categories are named, only those are learnt, and on all others the
network is held to what it says already.
"""

import copy
import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

# These must agree with beat/cues.rs and beat/network.rs.
RATE = 22_050 / 512
CUES = 64
WIDTH = 32
TAPS = 5
DILATIONS = (1, 2, 4, 8, 16, 32, 6, 48)
TEMPOS = 14
"""Classes of the length of a beat, a fifth of an octave apart from 0.2 s up."""
CENTRES = torch.tensor([-0.8] * 12 + [0.5] * 52)
FRAMES = 1024
BATCH = 6


class Recording(NamedTuple):
    cues: NDArray
    beats: NDArray
    downbeats: NDArray
    is_triple: bool
    category: str


class Block(nn.Module):
    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.listen = nn.Conv2d(
            WIDTH, WIDTH, (1, TAPS), 1, (0, TAPS // 2 * dilation), (1, dilation)
        )
        self.mix = nn.Conv2d(WIDTH, WIDTH, 1)

    def forward(self, state: Tensor) -> Tensor:
        return state + self.mix(self.listen(state).relu_())


class Network(nn.Sequential):
    """From cues to the log odds of a beat, a downbeat, triple time, and each class of tempo."""

    def __init__(self) -> None:
        blocks = map(Block, DILATIONS)
        super().__init__(nn.Conv2d(CUES, WIDTH, 1), *blocks, nn.Conv2d(WIDTH, 3 + TEMPOS, 1))

    def forward(self, cues: Tensor) -> Tensor:
        centred = (cues - CENTRES) * 3
        # Pictures one row high with their channels last are what PyTorch convolves fastest.
        return super().forward(centred[:, None].permute(0, 3, 1, 2))[:, :, 0].transpose(1, 2)


def read(folder: Path) -> Recording:
    truth = json.loads((folder / "truth.json").read_text())
    cues = np.fromfile(folder / "cues.f32", "<f4").reshape(-1, CUES)
    far_away = [-1000, 1000]
    beats, downbeats = (np.array(truth[it] or far_away) * RATE for it in ("beats", "downbeats"))
    return Recording(
        cues, beats, downbeats, truth["metre"] == "3/4", truth.get("category", "noise")
    )


def example(recording: Recording, other: Recording) -> tuple[NDArray, NDArray, NDArray]:
    """A random part of a recording, a little faster or slower, and the answers to it."""
    cues, speed = recording.cues, 2 ** random.uniform(-0.15, 0.15)
    start = random.uniform(-60, max(0, len(cues) - FRAMES * speed + 60))
    places = start + np.arange(FRAMES) * speed
    frames = places.round().clip(0, len(cues) - 1).astype(int)
    events = np.full((FRAMES, 3), recording.is_triple, np.float32)
    for column, times in enumerate([recording.beats, recording.downbeats]):
        nearest = times[np.searchsorted((times[1:] + times[:-1]) / 2, frames)]
        events[:, column] = np.exp(-0.5 * ((frames - nearest) / 1.1) ** 2)
    periods = np.interp(frames, recording.beats, np.gradient(recording.beats)) / speed / RATE
    tempos = np.exp(-2 * (np.log2(periods / 0.2)[:, None] * 5 - np.arange(TEMPOS)) ** 2) + 1e-9
    heard = cues[frames] * np.exp(0.12 * np.random.randn(CUES)).astype(np.float32)
    if random.random() < 0.4:
        # Recordings are fuller than what is rendered, so another piece plays faintly behind.
        behind = np.resize(other.cues, heard.shape) * random.uniform(0.3, 0.7)
        heard[:, 12:54] = np.maximum(heard[:, 12:54], behind[:, 12:54])
    is_outside = (places < 0) | (places > len(cues))
    heard[is_outside], events[is_outside, :2] = cues[0], 0
    return heard, events, (tempos / tempos.sum(1, keepdims=True)).astype(np.float32)


def loss_of(outputs: Tensor, events: Tensor, tempos: Tensor) -> Tensor:
    """The tempo and the metre are asked for mainly because they teach the network to count."""
    misses = binary_cross_entropy_with_logits(outputs[..., :3], events, reduction="none")
    tempo = cross_entropy(outputs[:, ::4, 3:].flatten(0, 1), tempos[:, ::4].flatten(0, 1))
    return torch.cat([misses.mean((0, 1)), tempo[None]])


def main(folder: Path, weights: Path, steps: int, categories: list[str]) -> None:
    random.seed(steps)
    np.random.seed(steps)
    torch.manual_seed(steps)
    torch.set_flush_denormal(True)
    recordings = [read(path.parent) for path in sorted(folder.glob("*/cues.f32"))]
    network = Network()
    # Weights that are already good are only nudged.
    rate = 1.2e-3 if weights.exists() else 3e-3
    if weights.exists():
        stored = torch.from_numpy(np.fromfile(weights, "<f4"))
        nn.utils.vector_to_parameters(stored, network.parameters())
    former = copy.deepcopy(network).requires_grad_(False)
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    recent = torch.zeros(4)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 100, 1, 2 * (1 - step / steps))
        chosen = random.sample(recordings, BATCH)
        batch = zip(*map(example, chosen, random.sample(recordings, BATCH)))
        cues, events, tempos = (torch.from_numpy(np.stack(part)) for part in batch)
        held = [at for at, it in enumerate(chosen) if categories and it.category not in categories]
        if held:
            said = former(cues[held])
            events[held], tempos[held] = said[..., :3].sigmoid(), said[..., 3:].softmax(-1)
        losses = loss_of(network(cues), events, tempos)
        optimiser.zero_grad()
        (losses @ torch.tensor([1, 1, 0.03, 0.04])).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
        recent += losses.detach()
        if (step + 1) % 250 == 0:
            print(step + 1, (recent / 250).numpy().round(4), flush=True)
            recent.zero_()
            nn.utils.parameters_to_vector(network.parameters()).detach().numpy().tofile(weights)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
