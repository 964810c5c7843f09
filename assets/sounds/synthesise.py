"""Write every sound file: `python -m assets.sounds.synthesise`. Needs SoX for the Ogg encoding."""

import subprocess
from pathlib import Path

import numpy as np

from .instruments import RATE, Wave, echo, faded
from .recipes import effects
from .score import music

FOLDER = Path(__file__).parent
PEAK = 0.6  # Leaves room for effects that overlap.
MUSIC_LOUDNESS = -16
ROOM_SECONDS = 0.16


def loudness(wave: Wave) -> float:
    """The level in dB of the loudest tenth of a second, with the bass counting less, as to the ear."""
    mono = np.pad(wave.reshape(len(wave), -1).mean(axis=1), RATE // 10)
    frequencies = np.fft.rfftfreq(len(mono), 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(mono) * frequencies / np.hypot(frequencies, 250))
    energy = np.cumsum(heard**2)
    window = RATE // 10
    return float(10 * np.log10(np.max(energy[window:] - energy[:-window]) / window))


def levelled(wave: Wave, decibels: float) -> Wave:
    return wave * float(min(10 ** ((decibels - loudness(wave)) / 20), PEAK / np.abs(wave).max()))


def in_room(wave: Wave) -> Wave:
    padded = np.pad(wave, (0, round(ROOM_SECONDS * RATE)))
    return faded(padded + 0.14 * echo(padded, ROOM_SECONDS), attack=0.0005)


def write(path: Path, wave: Wave) -> None:
    source = ["-t", "f32", "-r", str(RATE), "-c", str(wave.ndim), "-"]
    samples = wave.astype(np.float32).tobytes()
    subprocess.run(["sox", "-R", *source, "-C", "4", "--comment", "", str(path)], input=samples, check=True)


def main() -> None:
    for name, (decibels, wave) in effects().items():
        write(FOLDER / "effects" / f"{name}.ogg", levelled(in_room(wave), decibels))
    write(FOLDER / "music.ogg", levelled(music(), MUSIC_LOUDNESS))


if __name__ == "__main__":
    main()
