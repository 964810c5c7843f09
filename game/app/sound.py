"""Sound effects and music, or silence where there is no audio device."""

import logging
import math
import threading
import time

import pygame

from game.folders import ASSETS

EFFECTS = ASSETS / "sounds" / "effects"
MUSIC = ASSETS / "sounds" / "music.ogg"
NAMES = frozenset(path.stem for path in EFFECTS.glob("*.ogg"))

CHANNELS = 16
MUSIC_FADE_MS = 2000
# Copies of one effect that start together only add up to a louder one.
REPEAT_SECONDS = 0.03

log = logging.getLogger(__name__)


def gain(volume: float) -> float:
    """The amplitude for a slider's position, curved so that equal steps sound about equal."""
    return math.pow(min(max(volume, 0), 1), 1.5)


class Sounds:
    """Plays effects by name over looping music. Volumes run from 0 to 1. Silent until `start`."""

    def __init__(self, effects_volume: float = 0.8, music_volume: float = 0.4) -> None:
        self.effects_volume = effects_volume
        self._music_volume = music_volume
        self._effects: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}
        self._loader: threading.Thread | None = None
        self._has_music = False

    def start(self) -> None:
        """Open the audio device and start the music. Call it once the first frame is shown.

        SDL wants its device opened on the main thread; the effects are decoded on another.
        """
        if self._loader:
            return
        try:
            pygame.mixer.init(frequency=44100, buffer=512)
        except (pygame.error, NotImplementedError) as error:
            log.info("Playing without sound: %s", error)
            return
        pygame.mixer.set_num_channels(CHANNELS)
        self._loader = threading.Thread(target=self._load_effects, name="sounds", daemon=True)
        self._loader.start()
        self._start_music()

    def play(self, name: str) -> None:
        if name not in NAMES:
            raise ValueError(f"There is no sound named {name!r}")
        effect = self._effects.get(name)
        now = time.monotonic()
        just_played = now - self._last_played.get(name, -math.inf) < REPEAT_SECONDS
        if effect is None or just_played or self.effects_volume <= 0:
            return
        self._last_played[name] = now
        effect.set_volume(gain(self.effects_volume))
        effect.play()

    @property
    def music_volume(self) -> float:
        return self._music_volume

    @music_volume.setter
    def music_volume(self, volume: float) -> None:
        self._music_volume = volume
        if not self._has_music:
            return
        pygame.mixer.music.set_volume(gain(volume))
        # Paused music is not decoded, so it costs nothing.
        if volume > 0:
            pygame.mixer.music.unpause()
        else:
            pygame.mixer.music.pause()

    def wait_until_loaded(self) -> None:
        if self._loader:
            self._loader.join()

    def close(self) -> None:
        if not self._loader:
            return
        self.wait_until_loaded()
        self._loader = None
        self._has_music = False
        self._effects.clear()
        pygame.mixer.quit()

    def _start_music(self) -> None:
        try:
            pygame.mixer.music.load(MUSIC)
        except (pygame.error, OSError) as error:
            log.warning("Playing without music: %s", error)
            return
        pygame.mixer.music.set_volume(0)
        pygame.mixer.music.play(loops=-1, fade_ms=MUSIC_FADE_MS)
        self._has_music = True
        self.music_volume = self._music_volume

    def _load_effects(self) -> None:
        for name in NAMES:
            try:
                self._effects[name] = pygame.mixer.Sound(EFFECTS / f"{name}.ogg")
            except (pygame.error, OSError) as error:
                log.warning("Playing without the sound %r: %s", name, error)
