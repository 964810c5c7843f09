"""The sound effects. Those with a pitch are in F major, like the music."""

from collections.abc import Callable

from .instruments import Wave, bass, bell, glide, marimba, mix, piano, swish, tap, wood

# Loudness in dB: what is heard most often is softest.
FAINT, SOFT, PLAIN, BOLD = -33, -25, -20, -17


def run(instrument: Callable[[str, float], Wave], notes: str, gap: float, ring: float) -> Wave:
    """Notes one after another, each ringing for `ring` seconds."""
    return mix(*((index * gap, instrument(note, ring)) for index, note in enumerate(notes.split())))


def rattle(pitches: list[int], gap: float) -> Wave:
    """Knocks that slow down and die away."""
    return mix(*((gap * index**1.15, 0.78**index * wood(pitch)) for index, pitch in enumerate(pitches)))


def interface() -> dict[str, tuple[int, Wave]]:
    return {
        "hover": (FAINT, wood(1050, 0.04)),
        "click": (SOFT, mix((0, wood(700, 0.07)), (0, 0.4 * marimba("F5", 0.1)))),
        "back": (SOFT, run(marimba, "C5 F4", 0.055, 0.14)),
        "toggle": (SOFT, mix((0, 0.7 * wood(590, 0.05)), (0.045, wood(880, 0.07)))),
        "error": (
            PLAIN,
            mix((0, run(marimba, "Db4 C4", 0.11, 0.2)), (0, 0.4 * run(piano, "G3 F#3", 0.11, 0.2))),
        ),
        "join": (PLAIN, run(marimba, "F4 C5 F5", 0.075, 0.4)),
        "leave": (SOFT, run(marimba, "D5 A4 F4", 0.09, 0.4)),
        "chat": (SOFT, mix((0, glide(520, 900, 0.07)), (0.06, 0.6 * bell("C6", 0.22)))),
        "ready": (PLAIN, mix((0, marimba("A4", 0.2)), (0.08, marimba("F5")), (0.08, 0.3 * bell("C6", 0.4)))),
        "tick": (SOFT, wood(1180, 0.06)),
        "turn": (PLAIN, run(bell, "C5 G5", 0.12, 0.7)),
        "score": (SOFT, run(bell, "C6 F6", 0.06, 0.3)),
        "point": (PLAIN, mix((0, glide(700, 1050, 0.06)), (0.05, bell("C6")), (0.22, 0.3 * bell("C6", 0.5)))),
        "undo": (SOFT, mix((0, glide(700, 350, 0.13)), (0, 0.15 * swish(0.1, 1800, 700)))),
        "paint": (FAINT, mix((0, glide(380, 540, 0.06)), (0, 0.3 * swish(0.06, 1100, 1900)))),
    }


def jingles() -> dict[str, tuple[int, Wave]]:
    def finale(seconds: float) -> Wave:
        return mix(
            (0, 0.6 * bell("F5", seconds)),
            (0, 0.3 * run(piano, "F4 A4 C5", 0.012, seconds)),
            (0, 0.4 * bass("F3", seconds)),
        )

    return {
        "start": (BOLD, mix((0, run(marimba, "C4 F4 A4 C5", 0.08, 0.3)), (0.32, finale(0.7)))),
        "win": (
            BOLD,
            mix(
                (0, run(marimba, "F4 A4 C5 D5 C5 E5", 0.1, 0.35)),
                (0.62, finale(1.1)),
                (0.75, 0.25 * run(bell, "A5 C6 F6", 0.08, 0.7)),
            ),
        ),
        "lose": (
            PLAIN,
            mix((0, run(marimba, "A4 G4 E4", 0.2, 0.5)), (0.62, 0.45 * run(piano, "D3 A3 D4 F4", 0.02, 1))),
        ),
        "fanfare": (
            BOLD,
            mix(
                (0, 0.8 * run(marimba, "C5 C5 C5", 0.11, 0.25)),
                (0.33, 0.5 * run(marimba, "F4 A4 F5", 0.008, 0.6)),
                (0.66, 0.5 * run(marimba, "F4 Bb4 D5", 0.008, 0.6)),
                (0.99, 0.5 * run(marimba, "G4 C5 E5", 0.008, 0.5)),
                (1.21, 0.7 * marimba("G5", 0.3)),
                (0.33, 0.4 * run(bass, "F3 Bb2 C3", 0.33, 0.36)),
                (1.32, finale(1.4)),
                (1.45, 0.25 * run(bell, "A5 C6 D6 F6 A6", 0.07, 0.9)),
            ),
        ),
        "reveal": (
            PLAIN,
            mix((0, 0.18 * swish(0.22, 700, 2600)), (0.16, 0.6 * run(bell, "F5 A5 C6 E6", 0.035, 0.7))),
        ),
        "solved": (
            BOLD,
            mix((0, run(marimba, "C5 D5 F5 A5", 0.07, 0.3)), (0.28, 0.5 * run(bell, "F5 C6", 0.01, 0.9))),
        ),
    }


def dungeon() -> dict[str, tuple[int, Wave]]:
    return {
        "step": (FAINT, mix((0, wood(310, 0.07)), (0, 0.35 * tap(0.05, 900)))),
        "bump": (SOFT, mix((0, glide(210, 110, 0.12)), (0, 0.7 * wood(240)))),
        "push": (SOFT, mix((0, wood(220)), (0.01, 0.5 * swish(0.16, 330, 520)), (0.13, 0.6 * wood(180)))),
        "splash": (
            PLAIN,
            mix(
                (0, glide(170, 480, 0.11)),
                (0.02, 0.55 * tap(0.42, 2000)),
                (0.13, 0.45 * glide(520, 950, 0.06)),
                (0.22, 0.3 * glide(700, 1300, 0.05)),
                (0.31, 0.2 * glide(600, 1100, 0.05)),
            ),
        ),
        "fill": (
            PLAIN,
            mix(
                (0, 0.4 * glide(520, 220, 0.13)),
                (0.1, glide(160, 75, 0.2)),
                (0.1, rattle([230, 300, 260], 0.06)),
            ),
        ),
        "smash": (
            PLAIN,
            mix(
                (0, glide(190, 70, 0.2)),
                (0, 0.8 * tap(0.3, 1100)),
                (0.02, 0.8 * rattle([620, 940, 480, 1150, 760, 560], 0.045)),
            ),
        ),
        "switch": (
            PLAIN,
            mix((0, 0.6 * wood(880, 0.05)), (0.07, wood(440)), (0.08, 0.4 * marimba("C5", 0.25))),
        ),
        "door": (
            PLAIN,
            mix(
                (0, 0.6 * rattle([1100, 820], 0.05)),
                (0.08, 0.3 * swish(0.24, 260, 520)),
                (0.27, wood(200, 0.18)),
            ),
        ),
        "key": (PLAIN, mix((0, 0.3 * wood(1700, 0.04)), (0, run(bell, "A5 C6 F6", 0.055, 0.45)))),
        "relic": (
            BOLD,
            mix((0, run(bell, "F5 G5 A5 C6 E6 G6", 0.06, 0.9)), (0, 0.4 * run(piano, "F4 C5", 0.02, 1.1))),
        ),
        "warp": (
            PLAIN,
            mix(
                (0, glide(260, 1050, 0.32)),
                (0.04, 0.6 * glide(390, 1570, 0.32)),
                (0.22, 0.25 * run(bell, "C6 G6", 0.06, 0.35)),
            ),
        ),
        "leap": (SOFT, mix((0, glide(280, 720, 0.16)), (0.17, 0.5 * wood(350, 0.07)))),
    }


def table() -> dict[str, tuple[int, Wave]]:
    flick = mix((0, 0.4 * swish(0.05, 1500, 3000)), (0.035, tap(0.04, 1700)))
    return {
        "card": (SOFT, mix((0, flick), (0.037, 0.6 * wood(230, 0.07)))),
        "deal": (SOFT, mix(*((0.075 * index, (1 - 0.08 * index) * flick) for index in range(7)))),
        "sweep": (SOFT, mix((0, 0.6 * swish(0.3, 2200, 800)), (0.26, 0.7 * wood(280, 0.07)))),
        "bid": (PLAIN, mix((0, 0.7 * rattle([1400, 1650], 0.04)), (0.04, marimba("A4", 0.28)))),
        "slide": (SOFT, mix((0, 0.5 * swish(0.18, 600, 1400)), (0, 0.4 * glide(260, 440, 0.18)))),
        "clack": (SOFT, mix((0, wood(860, 0.07)), (0, 0.6 * wood(330)), (0.05, 0.2 * wood(940, 0.05)))),
    }


def effects() -> dict[str, tuple[int, Wave]]:
    """Each effect's loudness and wave, by name."""
    return interface() | jingles() | dungeon() | table()
