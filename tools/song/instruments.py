"""The voices. Each takes a pitch and a length in seconds, and gives one stereo note."""

from collections.abc import Callable

import numpy as np

from dsp import Signal, cut, decay, gate, hertz, noise, pan, saw, sine, sweep, timeline

Instrument = Callable[[int, float], Signal]


def _unison(frequency: Signal, voices: int, cents: float, seed: int) -> Signal:
    phases = np.random.default_rng(seed).random(voices)
    # Sides alternate, so that neither ear hears only the flat voices.
    layers = [
        pan(saw(frequency * 2 ** (spread * cents / 1200), phases[index]), 0.8 * (-1) ** index)
        for index, spread in enumerate(np.linspace(-1, 1, voices))
    ]
    return np.asarray(np.sum(layers, axis=0) / np.sqrt(voices))


def _with_vibrato(pitch: int, time: Signal) -> Signal:
    depth = 0.14 * np.clip((time - 0.25) / 0.4, 0, 1)
    return np.asarray(hertz(pitch) * 2 ** (depth * np.sin(2 * np.pi * 5.5 * time) / 12))


def soft_lead(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.01)
    frequency = _with_vibrato(pitch, time)
    tone = pan(saw(frequency, even=0.3), 0) + 0.25 * _unison(frequency, 2, 8, pitch)
    tone = sweep(tone, 2.5 * frequency + 7000 * decay(time, 0.08), 1.1)
    return tone * (0.55 + 0.45 * decay(time, 0.15)) * gate(time, 0.002, 0.06)


def big_lead(pitch: int, length: float) -> Signal:
    time = timeline(length)
    frequency = _with_vibrato(pitch, time)
    tone = pan(saw(frequency, even=0.6) + 0.3 * saw(frequency / 2, even=0), 0)
    tone += 0.7 * _unison(frequency, 6, 19, pitch)
    tone = sweep(tone, 4200 + 8000 * decay(time, 0.1))
    return tone * (0.65 + 0.35 * decay(time, 0.12)) * gate(time, 0.002, 0.045)


def voice(pitch: int, length: float) -> Signal:
    """Sings "wah", "weh" or "woh", by the pitch: two resonances open as a mouth's do."""
    time = timeline(length)
    scoop = 2 ** (-decay(time, 0.02) / 12)
    cords = pan(saw(_with_vibrato(pitch, time) * scoop), 0)
    mouth = 1 - 0.5 * decay(time, 0.035)
    low, high = [(800, 1250), (560, 1900), (520, 950)][pitch % 3]
    tone = sweep(cords, low * mouth, 4) + 0.7 * sweep(cords, high * mouth, 6)
    return (tone + 0.2 * sweep(cords, 2900 * mouth, 6)) * gate(time, 0.004, 0.05)


def flute(pitch: int, length: float) -> Signal:
    time = timeline(length)
    frequency = _with_vibrato(pitch, time)
    breath = cut(cut(noise(len(time), 6), "highpass", 1800), "lowpass", 4500)[0]
    tone = sine(frequency) + 0.25 * sine(2 * frequency) + 0.12 * sine(3 * frequency)
    return pan((tone + breath * (0.05 + 0.4 * decay(time, 0.02))) * gate(time, 0.008, 0.05), 0)


def bell(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.3)
    phase = 2 * np.pi * hertz(pitch) * time
    tone = np.sin(phase + 1.8 * decay(time, 0.07) * np.sin(3 * phase))
    return pan(tone * decay(time, 0.3) * gate(time, 0.001, 0.25), 0.15)


def pad(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.15)
    tone = _unison(np.full_like(time, hertz(pitch)), 4, 11, pitch)
    return sweep(tone, 800 + 1100 * np.sin(np.pi * time / time[-1])) * gate(time, 0.09, 0.25)


def stab(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.05)
    tone = _unison(np.full_like(time, hertz(pitch)), 6, 22, pitch)
    return sweep(tone, 1500 + 7500 * decay(time, 0.1)) * gate(time, 0.002, 0.09)


def pluck(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.15)
    tone = pan(saw(np.full_like(time, hertz(pitch)), even=0.4), 0.5 if pitch % 2 else -0.5)
    tone = sweep(tone, 600 + 4500 * decay(time, 0.045), 1.6)
    return tone * decay(time, 0.1) * gate(time, 0.001, 0.05)


def bass(pitch: int, length: float) -> Signal:
    time = timeline(length + 0.01)
    frequency = np.full_like(time, hertz(pitch))
    # The octave above carries the line on a phone's speaker, which has no bass.
    growl = pan(saw(frequency) + 0.5 * saw(2 * frequency, even=0), 0)
    tone = sweep(growl, 420 + 2200 * decay(time, 0.07), 1.4) + 0.5 * pan(sine(frequency), 0)
    return tone * gate(time, 0.002, 0.025)


def kick(_pitch: int, _length: float) -> Signal:
    time = timeline(0.26)
    body = sine(50 + 130 * decay(time, 0.025) + 500 * decay(time, 0.003))
    click = cut(noise(len(time), 1), "highpass", 2000)[0] * decay(time, 0.004)
    tone = np.tanh(1.8 * body * decay(time, 0.1)) + 0.2 * click
    return pan(tone * gate(time, 0.0003, 0.08), 0)


def snare(_pitch: int, _length: float) -> Signal:
    time = timeline(0.28)
    body = sine(175 + 90 * decay(time, 0.012)) * decay(time, 0.05)
    wires = cut(cut(noise(len(time), 2), "highpass", 1000), "lowpass", 7500)
    wires = (wires + wires.mean(axis=0)) * decay(time, 0.06)
    return np.asarray((pan(body, 0) + 0.42 * wires) * gate(time, 0.0005, 0.08))


def tom(pitch: int, _length: float) -> Signal:
    time = timeline(0.25)
    body = sine(hertz(pitch) * (1 + 0.7 * decay(time, 0.03))) * decay(time, 0.08)
    stick = cut(noise(len(time), 3), "lowpass", 6000)[0] * decay(time, 0.008)
    return pan((body + 0.5 * stick) * gate(time, 0.0005, 0.06), (51 - pitch) / 14)


def cymbal(ring: float, lowest: float) -> Instrument:
    """Makes a hi-hat or a crash, from its decay in seconds and its lowest frequency."""

    def strike(_pitch: int, _length: float) -> Signal:
        time = timeline(5 * ring)
        hiss = cut(cut(noise(len(time), int(lowest)), "highpass", lowest), "lowpass", 12_000)
        return hiss * decay(time, ring) * gate(time, 0.0005, ring)

    return strike


def riser(_pitch: int, length: float) -> Signal:
    time = timeline(length)
    progress = time / length
    air = sweep(cut(noise(len(time), 4), "highpass", 400), 500 * 18**progress, 2.5)
    return np.asarray(air * progress**1.5 * gate(time, 0.1, 0.05))
