import numpy as np
import pygame
import pytest

from assets.sounds.instruments import RATE
from assets.sounds.recipes import effects
from assets.sounds.synthesise import loudness
from game.app.sound import EFFECTS, MUSIC, NAMES


@pytest.fixture
def decode(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.init(RATE)
    yield lambda path: pygame.sndarray.array(pygame.mixer.Sound(path)) / 2**15
    pygame.mixer.quit()


def test_each_effect_is_short_clean_and_as_loud_as_its_recipe_says(decode):
    recipes = effects()
    assert recipes.keys() == NAMES
    for name, (decibels, _) in recipes.items():
        wave = decode(EFFECTS / f"{name}.ogg")
        assert len(wave) < 3 * RATE, name
        assert np.abs(wave).max() < 0.7, name
        assert np.abs(wave[[0, -1]]).max() < 0.01, name
        assert loudness(wave) == pytest.approx(decibels, abs=2), name


def test_the_music_loops_without_a_jump_or_a_gap(decode):
    wave = decode(MUSIC)
    assert len(wave) > 60 * RATE
    assert np.abs(wave).max() < 0.7
    assert np.abs(wave[0] - wave[-1]).max() < 0.003
    assert min(wave[:500].std(), wave[-500:].std()) > 0.001
