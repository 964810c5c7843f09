"""The toy instruments and noises from which every sound is made."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44100
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    """The frequency of a note written like A4, Bb3 or F#5."""
    semitone = SEMITONES[note[0]] + note.count("#") - note.count("b")
    return float(440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4))


def timeline(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def faded(wave: Wave, attack: float = 0.002, release: float = 0.02) -> Wave:
    """Start and end at zero, so that nothing clicks."""
    t = np.arange(len(wave)) / RATE
    ramp = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    envelope: Wave = np.sin(ramp * np.pi / 2) ** 2
    return wave * envelope


def struck(pitch: float, seconds: float, modes: Iterable[tuple[float, float, float]]) -> Wave:
    """A struck object. Each mode is a ratio to the pitch, a level and the time in which it falls to 1/e."""
    t = timeline(seconds)
    wave = np.zeros_like(t)
    for ratio, level, decay in modes:
        if pitch * ratio < 12000:
            wave += level * np.sin(2 * np.pi * pitch * ratio * t) * np.exp(-t / decay)
    return faded(wave, release=seconds / 4)


def marimba(note: str, seconds: float = 0.45) -> Wave:
    return struck(hertz(note), seconds, [(1, 1, seconds / 4), (4, 0.25, 0.03), (9.9, 0.05, 0.01)])


def bell(note: str, seconds: float = 0.8) -> Wave:
    modes = [(1, 1, seconds / 4), (2, 0.2, seconds / 7), (3, 0.08, seconds / 12), (5.4, 0.05, 0.025)]
    return struck(hertz(note), seconds, modes)


def bass(note: str, seconds: float) -> Wave:
    """A plucked string, with enough overtones to be heard on a laptop."""
    modes = [(1, 1, 0.7), (2, 0.6, 0.45), (3, 0.28, 0.25), (4, 0.13, 0.15), (5, 0.06, 0.08)]
    return faded(struck(hertz(note), seconds, modes), attack=0.012)


def vibraphone(note: str, seconds: float) -> Wave:
    wave = struck(hertz(note), seconds, [(1, 1, 1.0), (2, 0.06, 0.5), (4, 0.14, 0.14), (10, 0.015, 0.03)])
    return faded(wave * (0.88 + 0.12 * np.cos(2 * np.pi * 4.6 * timeline(seconds))), attack=0.005)


def piano(note: str, seconds: float) -> Wave:
    """An electric piano: bright at first, then mellow."""
    t = timeline(seconds)
    phase = 2 * np.pi * hertz(note) * t
    brightness = 0.35 + 0.8 * np.exp(-t / 0.3)
    return faded(np.sin(phase + brightness * np.sin(phase)) * np.exp(-t / 1.1), 0.007, seconds * 0.4)


def noise(seconds: float, centre: float, octaves: float = 0.8) -> Wave:
    """A band of noise with the power of a sine. The same arguments give the same noise."""
    count = round(seconds * RATE)
    white = np.random.default_rng([count, round(centre)]).standard_normal(count)
    distance = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / centre) / octaves
    band: Wave = np.fft.irfft(np.fft.rfft(white) * np.exp(-(distance**2)), count)
    return band * 0.7 / float(band.std())


def tap(seconds: float, centre: float) -> Wave:
    return faded(noise(seconds, centre) * np.exp(-5 * timeline(seconds) / seconds), release=seconds / 3)


def swish(seconds: float, start: float, end: float) -> Wave:
    """Noise that swells and moves from one band to another."""
    progress = timeline(seconds) / seconds
    wave = noise(seconds, start) * (1 - progress) + noise(seconds, end) * progress
    return faded(wave, seconds * 0.4, seconds * 0.6)


def wood(pitch: float, seconds: float = 0.09) -> Wave:
    modes = [(1, 1, seconds / 5), (1.58, 0.45, seconds / 8), (2.7, 0.3, seconds / 12)]
    return mix((0, struck(pitch, seconds, modes)), (0, 0.2 * tap(0.015, pitch * 2.5)))


def glide(start: float, end: float, seconds: float) -> Wave:
    """A tone that bends as it fades: a bubble going up, a thud going down."""
    progress = timeline(seconds) / seconds
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** progress) / RATE
    return faded((np.sin(phase) + 0.15 * np.sin(2 * phase)) * np.exp(-2.5 * progress), 0.005, seconds / 2)


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add up waves, each from its own start in seconds."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    total = np.zeros(max(first + len(wave) for first, wave in placed))
    for first, wave in placed:
        total[first : first + len(wave)] += wave
    return total


def echo(wave: Wave, seconds: float, centre: float = 900) -> Wave:
    """What a room sends back. It wraps round, so a loop's end rings on into its start."""
    response = faded(noise(seconds, centre, 2.2) * np.exp(-6 * timeline(seconds) / seconds), 0.02)
    response /= np.sqrt(np.sum(response**2))
    return np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(response, len(wave)), len(wave))
