"""The music: a slow swing in F for vibraphone, electric piano, bass and brushes."""

from collections.abc import Iterator

import numpy as np

from .instruments import RATE, Wave, bass, echo, marimba, mix, piano, swish, tap, vibraphone

BEAT = 0.72
SWING = 0.64  # How far into a beat its second quaver falls.

# The bass's root and second note, then the piano's voicing.
CHORDS = {
    "F": "F2 C3 A3 C4 E4",
    "F6": "F2 C3 A3 C4 D4",
    "Dm": "D2 A2 F3 A3 C4",
    "D7": "D2 A2 F#3 C4 D4",
    "Gm": "G2 D2 F3 Bb3 D4",
    "G7": "G2 D2 F3 B3 E4",
    "C7": "C2 G2 E3 Bb3 D4",
    "Am": "A2 E2 G3 C4 E4",
    "Bb": "Bb2 F2 A3 D4 F4",
    "Bbm": "Bb2 F2 G3 Db4 F4",
    "Cm": "C3 G2 G3 Bb3 Eb4",
    "F7": "F2 C3 A3 Eb4 G4",
}

# A bar is a chord and eight quavers of melody: a note, "-" to hold it or "." to rest.
OPENING = [
    ("F", "A4 - - C5 E5 - C5 -"),
    ("Dm", "D5 - - A4 - - . ."),
    ("Gm", "Bb4 - - D5 F5 - D5 -"),
    ("C7", "E5 - D5 G4 - - . ."),
]
QUESTION = [
    ("Am", "C5 - - E5 G5 - E5 -"),
    ("D7", "F#5 - D5 A4 - - C5 -"),
    ("Gm", "Bb4 - - A4 Bb4 - D5 -"),
    ("C7", "G4 - - - - - . ."),
]
LIFT = [
    ("Am", "C5 - - E5 G5 - A5 -"),
    ("Dm", "F5 - E5 D5 - - . ."),
    ("Cm", "Eb5 - - D5 C5 - G4 -"),
    ("F7", "A4 - - - . . C5 -"),
]
BRIDGE = [
    ("Bb", "D5 - F5 A5 - - - -"),
    ("Bbm", "G5 - F5 Db5 - - . ."),
    ("Am", "C5 - E5 G5 - - - -"),
    ("Dm", "F5 - E5 A4 - - . ."),
    ("G7", "B4 - D5 E5 - - D5 -"),
    ("G7", "A4 - B4 G4 - - . ."),
    ("Gm", ". . G4 A4 Bb4 - D5 -"),
    ("C7", "C5 - - - - - . G4"),
]
ANSWER = [
    ("Gm", "D5 - - Bb4 A4 - G4 -"),
    ("C7", "E4 - G4 A4 - - G4 -"),
    ("F6", "F4 - - - - - - -"),
    ("F7", ". . . . . . . ."),
]
# The tune rests here, and a marimba leaves a few remarks.
INTERLUDE = [
    ("Bb", ". . . F4 A4 - D5 -"),
    ("Bbm", "Db5 - - - . . . ."),
    ("Am", ". . . E4 G4 - C5 -"),
    ("Dm", "A4 - - - . . . ."),
    ("Gm", ". . . D4 F4 - Bb4 -"),
    ("G7", "B4 - - A4 G4 - . ."),
    ("Gm", ". . D5 - Bb4 - F4 -"),
    ("C7", "G4 - - - . . . ."),
]
TUNE = OPENING + QUESTION + OPENING + LIFT + BRIDGE + OPENING + ANSWER
BARS = TUNE + INTERLUDE

# The piano's chords in successive bars, each as its quaver and its length in beats.
COMPING = [[(0, 1.4), (3, 2.2)], [(0, 3.8)], [(0, 2.2), (5, 1.3)], [(1, 1.2), (4, 1.9)]]

Part = Iterator[tuple[float, Wave]]


def moment(bar: int, quaver: int) -> float:
    return (bar * 4 + quaver // 2 + SWING * (quaver % 2)) * BEAT


def melody() -> Part:
    for bar, (_, line) in enumerate(BARS):
        quavers = line.split()
        instrument = vibraphone if bar < len(TUNE) else marimba
        for quaver, note in enumerate(quavers):
            if note in "-.":
                continue
            end = next((later for later in range(quaver + 1, 8) if quavers[later] != "-"), 8)
            yield moment(bar, quaver), instrument(note, moment(bar, end) - moment(bar, quaver) + 0.3)


def chords() -> Part:
    for bar, (chord, _) in enumerate(BARS):
        for quaver, beats in COMPING[bar % len(COMPING)]:
            for finger, note in enumerate(CHORDS[chord].split()[2:]):
                yield moment(bar, quaver) + 0.014 * finger, piano(note, beats * BEAT)


def bass_line() -> Part:
    for bar, (chord, _) in enumerate(BARS):
        root, second = CHORDS[chord].split()[:2]
        yield moment(bar, 0), bass(root, 1.9 * BEAT)
        yield moment(bar, 4), 0.8 * bass(second, 1.6 * BEAT)
        if bar % 4 == 3:
            yield moment(bar, 7), 0.5 * bass(root, 0.35 * BEAT)


def brushes() -> Part:
    stir, stroke = swish(BEAT, 2600, 3800), tap(0.16, 4200)
    for bar in range(len(TUNE)):
        for quaver in (0, 4):
            yield moment(bar, quaver), 0.25 * stir
            yield moment(bar, quaver + 2), stroke
            yield moment(bar, quaver + 3), 0.4 * stroke


def music() -> Wave:
    """One stereo turn of the loop. Whatever rings past its end is folded onto its start."""
    length = round(moment(len(BARS), 0) * RATE)
    touch = np.random.default_rng(1)
    left, right = np.zeros(length), np.zeros(length)
    for part, level, pan in (
        (melody(), 0.55, 0.58),
        (chords(), 0.17, 0.36),
        (bass_line(), 0.36, 0.5),
        (brushes(), 0.06, 0.66),
    ):
        # No player is exactly on time or strikes twice alike.
        played = mix(*((at + touch.uniform(0, 0.012), touch.uniform(0.8, 1) * wave) for at, wave in part))
        track = level * np.pad(played, (0, 2 * length - len(played))).reshape(2, length).sum(axis=0)
        left += track * np.cos(pan * np.pi / 2)
        right += track * np.sin(pan * np.pi / 2)
    return np.stack([left + 0.25 * echo(right, 1.7, 1200), right + 0.25 * echo(left, 1.7, 1300)], axis=1)
