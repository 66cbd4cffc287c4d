"""Oscillators, filters and envelopes. A mono signal is (samples,); stereo is (2, samples)."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import signal

Signal = NDArray[np.float64]
RATE = 44_100
_TABLE_SIZE = 8192
_HIGHEST_PARTIAL_HZ = 18_000
_SWEEP_BLOCK = 32


def timeline(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def noise(samples: int, seed: int) -> Signal:
    return np.random.default_rng(seed).standard_normal((2, samples))


def sine(frequency: Signal) -> Signal:
    return np.sin(2 * np.pi * np.cumsum(frequency) / RATE)


def saw(frequency: Signal, phase: float = 0.0, even: float = 1.0) -> Signal:
    """Reads a table that has no partial high enough to alias. `even` = 0 gives a square."""
    partials = np.arange(1, int(_HIGHEST_PARTIAL_HZ / frequency.max()) + 1)
    spectrum = np.append(0, -1j * np.where(partials % 2, 1, even) / partials)
    table = np.fft.irfft(spectrum, _TABLE_SIZE) * _TABLE_SIZE / np.pi
    position = (phase + np.cumsum(frequency) / RATE) % 1 * _TABLE_SIZE
    return np.asarray(np.interp(position, np.arange(_TABLE_SIZE + 1), np.append(table, table[0])))


def pan(mono: Signal, position: float) -> Signal:
    """Equal power, from -1 (left) to 1 (right)."""
    angle = (position + 1) * np.pi / 4
    return np.outer([np.cos(angle), np.sin(angle)], mono)


def cut(sound: Signal, kind: Literal["lowpass", "highpass"], frequency: float) -> Signal:
    return np.asarray(
        signal.sosfilt(signal.butter(2, frequency, kind, fs=RATE, output="sos"), sound)
    )


def sweep(sound: Signal, cutoff: Signal, resonance: float = 0.9) -> Signal:
    """A resonant two-pole low-pass on stereo, whose cutoff moves."""
    result = np.empty_like(sound)
    state = np.zeros((2, 2))
    for start in range(0, sound.shape[1], _SWEEP_BLOCK):
        block = slice(start, start + _SWEEP_BLOCK)
        k = np.tan(np.pi * cutoff[start] / RATE)
        zeros = [k * k, 2 * k * k, k * k]
        poles = [1 + k / resonance + k * k, 2 * (k * k - 1), 1 - k / resonance + k * k]
        result[:, block], state = signal.lfilter(zeros, poles, sound[:, block], zi=state)
    return result


def decay(time: Signal, constant: float) -> Signal:
    return np.exp(-time / constant)


def gate(time: Signal, attack: float, release: float) -> Signal:
    """Rises from silence and is silent again at the last sample, so that no note clicks."""
    return np.asarray(
        np.minimum(time / attack, 1) * np.minimum((time[-1] - time) / release, 1) ** 2
    )
