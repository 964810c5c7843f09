import shutil
from types import SimpleNamespace

import pygame
import pytest

from game.app import sound
from game.app.sound import Sounds


@pytest.fixture
def sounds(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sounds = Sounds()
    yield sounds
    sounds.close()


@pytest.fixture
def heard(sounds, monkeypatch):
    """The volume of each effect that the mixer was given, on a device that has started."""
    volumes = []

    class RecordedSound(pygame.mixer.Sound):
        def play(self):
            volumes.append(self.get_volume())
            return super().play()

    monkeypatch.setattr(pygame.mixer, "Sound", RecordedSound)
    sounds.start()
    sounds.wait_until_loaded()
    return volumes


def test_the_device_stays_shut_until_start(sounds):
    sounds.play("click")
    sounds.music_volume = 1
    assert pygame.mixer.get_init() is None


def test_every_effect_plays(sounds, heard):
    for name in sound.NAMES:
        sounds.play(name)
    assert len(heard) == len(sound.NAMES) > 0


def test_effects_follow_their_volume(sounds, heard):
    for name, volume in [("click", 1), ("back", 0.5), ("win", 0), ("key", 7)]:
        sounds.effects_volume = volume
        sounds.play(name)
    full, half, too_high = heard
    assert 0 < half < full == too_high == 1


def test_copies_that_start_together_sound_once(sounds, heard, monkeypatch):
    monkeypatch.setattr(sound, "time", SimpleNamespace(monotonic=iter([5, 5.01, 5.1]).__next__))
    for _ in range(3):
        sounds.play("step")
    assert len(heard) == 2


def test_music_pauses_at_no_volume_and_comes_back(sounds):
    sounds.music_volume = 0
    sounds.start()
    assert not pygame.mixer.music.get_busy()
    sounds.music_volume = 1
    assert pygame.mixer.music.get_busy()


def test_without_a_device_all_is_silent(sounds, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    sounds.start()
    sounds.play("click")
    sounds.music_volume = 0.5
    assert pygame.mixer.get_init() is None
    assert sounds.music_volume == 0.5


def test_damaged_files_are_named_and_the_rest_play(sounds, monkeypatch, tmp_path, caplog):
    shutil.copytree(sound.EFFECTS, tmp_path, dirs_exist_ok=True)
    (tmp_path / "click.ogg").write_bytes(b"not a sound")
    monkeypatch.setattr(sound, "EFFECTS", tmp_path)
    monkeypatch.setattr(sound, "MUSIC", tmp_path / "missing.ogg")
    sounds.start()
    sounds.wait_until_loaded()
    sounds.play("click")
    assert not pygame.mixer.get_busy()
    sounds.play("fanfare")
    assert pygame.mixer.get_busy()
    assert "'click'" in caplog.text
    assert "without music" in caplog.text


def test_closing_frees_the_device(sounds, heard):
    sounds.close()
    sounds.play("click")
    sounds.music_volume = 1
    assert heard == []
    assert pygame.mixer.get_init() is None


def test_an_unknown_name_is_an_error(sounds):
    with pytest.raises(ValueError, match="kazoo"):
        sounds.play("kazoo")
