"""Turns a performance into a recording: instruments, a singer, a room and a mixing desk."""

import ctypes
from random import choice, randint, random, uniform

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

import synth
from perform import Stroke
from piece import DRUMS, TUNE
from synth import RATE

FLUID = ctypes.CDLL("libfluidsynth.so.3")
FLUID.new_fluid_settings.restype = FLUID.new_fluid_synth.restype = ctypes.c_void_p
LINEAR_INTERPOLATION = 1
STUDIO = 0.4
"""The share of bands that are mixed track by track."""


class Sampler:
    """FluidSynth with one sound font."""

    def __init__(self, font: str) -> None:
        settings = ctypes.c_void_p(FLUID.new_fluid_settings())
        FLUID.fluid_settings_setnum(settings, b"synth.sample-rate", ctypes.c_double(RATE))
        for name, value in [("reverb.active", 0), ("chorus.active", 0), ("polyphony", 48)]:
            FLUID.fluid_settings_setint(settings, f"synth.{name}".encode(), value)
        self.synth = ctypes.c_void_p(FLUID.new_fluid_synth(settings))
        if FLUID.fluid_synth_sfload(self.synth, font.encode(), 1) < 0:
            raise OSError(f"{font} is no sound font")

    def play(self, strokes: list[Stroke], programs: dict[int, int], frames: int) -> NDArray:
        FLUID.fluid_synth_system_reset(self.synth)
        FLUID.fluid_synth_set_interp_method(self.synth, -1, LINEAR_INTERPOLATION)
        tuning = choice([0, randint(-1600, 1600)])
        for channel in range(16):
            FLUID.fluid_synth_program_change(self.synth, channel, programs.get(channel, 0))
            bend = randint(-6000, 6000) if channel == DRUMS else tuning
            FLUID.fluid_synth_pitch_bend(self.synth, channel, 8192 + bend)
            is_wavering = programs.get(channel, 0) in range(40, 80) and random() < 0.5
            FLUID.fluid_synth_cc(self.synth, channel, 1, randint(20, 100) * is_wavering)
        events, next_start = [], {}
        for start, end, pitch, velocity, channel in reversed(strokes):
            end = min(end, next_start.get((channel, pitch), end + 1) - 0.001)
            next_start[channel, pitch] = start
            events += [
                (start, channel, pitch, velocity),
                (max(end, start + 1e-4), channel, pitch, 0),
            ]
        sides, done = np.zeros((2, frames), np.float32), 0
        left, right = (ctypes.c_void_p(side.ctypes.data) for side in sides)
        for time, *note in [*sorted(events), (frames, 0, 0, 0)]:
            until = min(frames, int(time * RATE))
            FLUID.fluid_synth_write_float(self.synth, until - done, left, done, 1, right, done, 1)
            if (done := until) == frames:
                break
            FLUID.fluid_synth_noteon(self.synth, *note)
        return sides.sum(axis=0)


def sing(strokes: list[Stroke], frames: int) -> NDArray:
    """A voice that slides between notes, wavers, changes its vowel and hisses before some."""
    voice, last, octave = np.zeros(frames, np.float32), strokes[0].pitch, choice([0, 12])
    for start, end, pitch, velocity, _ in strokes:
        first = max(0, int((start + uniform(-0.03, 0.03)) * RATE))
        time = np.arange(min(int((end - start + 0.05) * RATE), frames - first), dtype=np.float32)
        if len(time) < 2:
            continue
        time /= RATE
        glide = (last - pitch) * np.exp(-time / 0.04) + np.sin(35 * time) * np.minimum(time, 0.6)
        source = np.cumsum(440 / RATE * 2 ** ((pitch - octave + glide - 69) / 12)) % 1 - 0.5
        formants = [uniform(300, 850), uniform(900, 2300), uniform(2500, 3300)]
        vowel = sum(signal.lfilter(*signal.iirpeak(it, 6, RATE), source) for it in formants)
        shape = np.minimum(1, np.minimum(time / uniform(0.01, 0.08), time[::-1] / 0.05))
        voice[first : first + len(time)] += vowel * shape * velocity / 100
        if random() < 0.4 and first > (length := randint(400, 2200)):
            hiss = np.diff(np.random.randn(length + 1)) * np.hanning(length)
            voice[first - length : first] += hiss * uniform(0.01, 0.07)
        last = pitch
    return voice


def noise(seconds: float) -> NDArray:
    """Something with no beat: a hiss, a rumble or a hum."""
    frames = int(seconds * RATE)
    samples = signal.lfilter([1], [1, -choice([0, 0.9, 0.99])], np.random.randn(frames))
    if random() < 0.25:
        samples = np.sin(np.arange(frames) * 10 ** uniform(-1.9, -0.3))
    return finished(samples, 0)


def levelled(samples: NDArray) -> NDArray:
    return samples / (np.sqrt(np.mean(samples**2)) + 1e-9)


def in_a_room(samples: NDArray) -> NDArray:
    """With an echo that dies away, and a tone colour of its own."""
    decay = choice([uniform(0.2, 0.8), uniform(0.5, 2.4)])
    time = np.arange(int(decay * RATE)) / RATE
    echo = signal.lfilter([1], [1, -uniform(0, 0.8)], np.random.randn(len(time)))
    echo *= np.exp(-6.9 * time / decay) * (time > uniform(0.005, 0.03))
    echo *= 10 ** uniform(-1.2, 0.1) / np.linalg.norm(echo)
    echo[0] = 1
    bins = np.log1p(np.arange(len(echo) // 2 + 1) * RATE / len(echo) / 60)
    colour = np.interp(bins, np.linspace(0, bins[-1], 7), np.random.randn(7) * 0.22)
    echo = fft.irfft(fft.rfft(echo) * 10**colour, len(echo))[:-500]
    return signal.oaconvolve(samples, echo.astype(np.float32))[: len(samples)]


def produce(
    sampler: Sampler, strokes: list[Stroke], programs: dict[int, int], frames: int, period: float
) -> NDArray:
    """A studio's mix, whose tracks have their own instruments, distortion, echo and level."""
    electronic, tracks = choice([0, 0.5, 1]), []
    for channel in sorted({it.channel for it in strokes}):
        part = [it for it in strokes if it.channel == channel]
        if channel == TUNE and random() < 0.5:
            track = sing(part, frames)
        elif random() < electronic:
            track = synth.play(part, frames)
        else:
            track = sampler.play(part, programs, frames)
        track = levelled(track)
        if channel != DRUMS and random() < 0.25:
            speaker = signal.butter(2, [80, uniform(2000, 5000)], "bandpass", fs=RATE)
            track = levelled(signal.lfilter(*speaker, np.tanh(track * uniform(2, 15))))
        if channel != DRUMS and random() < 0.25:
            delay = int(choice([0.75 * period, 0.5 * period, uniform(0.08, 0.4)]) * RATE)
            track[delay:] += uniform(0.2, 0.6) * track[:-delay]
        if channel == DRUMS and random() < 0.5:
            track = levelled(in_a_room(np.tanh(track * uniform(0.1, 0.7))))
        tracks.append(track * 10 ** (uniform(-0.6, 0.25) if channel == DRUMS else uniform(-0.5, 0)))
    return sum(tracks)


def record(
    sampler: Sampler, strokes: list[Stroke], programs: dict[int, int], seconds: float, period: float
) -> NDArray:
    frames = int(seconds * RATE)
    strokes = [it for it in strokes if it.start < seconds]
    sung = [it for it in strokes if it.channel == TUNE]
    if DRUMS in programs and random() < STUDIO:
        samples = produce(sampler, strokes, programs, frames, period)
    elif sung and DRUMS in programs and random() < 0.3:
        band = sampler.play([it for it in strokes if it.channel != TUNE], programs, frames)
        samples = levelled(band) + uniform(0.4, 1.2) * levelled(sing(sung, frames))
    else:
        samples = sampler.play(strokes, programs, frames)
    samples = levelled(in_a_room(samples) if random() < 0.85 else samples)
    if random() < 0.35:
        power = np.mean(samples[: frames // 256 * 256].reshape(-1, 256) ** 2, axis=1)
        gain = (signal.lfilter([0.15], [1, -0.85], power) + 0.05) ** -uniform(0.1, 0.4)
        samples = levelled(samples * np.interp(np.arange(frames) / 256, range(len(gain)), gain))
    if random() < 0.35:
        samples = levelled(np.tanh(samples * uniform(0.3, 1.2)))
    return finished(samples, 10 ** uniform(-3.5, -1.5))


def finished(samples: NDArray, hiss: float) -> NDArray:
    """At some volume, over a hiss that has that share of its level."""
    floor = np.random.default_rng(randint(0, 2**31)).standard_normal(len(samples), np.float32)
    samples = levelled(samples) + floor * hiss
    return samples / np.abs(samples).max() * uniform(0.15, 0.95)
