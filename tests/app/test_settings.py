import shutil
from pathlib import Path

import pytest

from game.app import views
from game.app.preferences import PreferenceFile
from game.ui.editing import pasted_text

SAMPLE = Path(__file__).parent / "samples" / "settings-1.json"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "window").mkdir()
    return tmp_path / "window" / "settings.json"


def test_the_name_the_avatar_and_the_settings_last(launch):
    window = launch(name=None)
    icon = (window.app.preferences.icon + 1) % 12
    window.click("Next avatar")
    window.click("name")
    window.type("Zoë")
    window.click("Settings")
    window.click("reduced-motion")
    window.click("music")
    window.press("left", "left", "left")
    assert window.app.sounds.music_volume == 0.35

    app = launch(name=None).app
    assert (app.name, app.preferences.icon, app.ui.reduced_motion) == ("Zoë", icon, True)
    assert app.sounds.music_volume == 0.35


def test_a_name_on_the_command_line_is_for_this_run_only(launch, file):
    shutil.copy(SAMPLE, file)
    assert launch(name="Guest").app.name == "Guest"
    assert launch(name=None).app.name == "Zoë"


def test_the_first_format_still_opens(launch, file):
    shutil.copy(SAMPLE, file)
    window = launch(name=None)
    assert (window.app.sounds.effects_volume, window.app.preferences.bot_level) == (0.25, "hard")
    window.host()
    window.press("c")
    assert window.ui.focus == "chat"


@pytest.mark.parametrize(
    "content", ['{"format": 1, "name": "Zo', '{"format": 99}', '{"format": 1, "icon": "x"}']
)
def test_a_damaged_or_newer_file_is_kept_aside_and_named(launch, file, content):
    file.write_text(content)
    window = launch()
    assert window.sees("settings.json.kept-1")
    window.click("OK")
    window.click("Next avatar")
    launch()
    assert file.with_name("settings.json.kept-1").read_text() == content


def test_a_data_folder_that_cannot_be_written_gives_a_message_and_play_goes_on(launch, tmp_path):
    (tmp_path / "window").write_text("a file is in the way")
    window = launch()
    window.wait_for("cannot be saved")
    window.app.open_room("toy", solo=True, start=True)
    assert window.wait_for("Playing the toy")


def test_a_rebound_key_swaps_with_its_rival_lasts_and_can_be_reset(launch):
    window = launch()
    window.click("Settings")
    window.click("settings/tab/toy")
    window.click("key/toy.claim")
    window.press("v")
    window.click("pad/toy.claim")
    window.pad("lb")
    assert window.find("key/toy.claim-too").label == "C"

    window = launch()
    window.solo("toy")
    window.press("v")
    window.until(lambda: window.room.round == 2)
    window.pad("lb")
    window.until(lambda: window.room.round == 3)
    window.press("escape")
    window.click("Settings")
    window.click("settings/tab/toy")
    window.click("Reset these")
    assert window.find("key/toy.claim").label == "C"


def test_choosing_a_key_can_be_called_off(window):
    window.click("Settings")
    window.click("Keys")
    for call_off in (lambda: window.press("escape"), lambda: window.advance(7)):
        window.click("key/app.chat")
        call_off()
        window.frame()
        assert window.find("key/app.chat").label == "T"


def test_f11_switches_fullscreen_even_in_a_dialog(window):
    window.click("Settings")
    window.press("f11")
    assert window.app.display.fullscreen and window.find("fullscreen").label == "On"


def test_two_copies_on_one_folder_keep_each_others_changes(file):
    shutil.copy(SAMPLE, file)
    one, other = (PreferenceFile(file.parent, pytest.fail) for _ in range(2))
    one.values.name, other.values.music_volume = "Ann", 1
    one.close()
    other.close()
    both = PreferenceFile(file.parent, pytest.fail).values
    assert (both.name, both.music_volume, both.bot_level) == ("Ann", 1, "hard")


def test_the_data_folder_is_named_and_can_be_copied(file, window):
    window.click("Settings")
    window.click("Copy its path")
    assert window.sees(str(file.parent)) and pasted_text() == str(file.parent)


@pytest.mark.parametrize(
    ("tab", "cell", "key", "holder"),
    [
        ("toy", "pad/toy.claim", "start", "“Menu” under Keys"),
        ("window", "key/app.menu", "v", "“Claim for the second player” in Toy"),
        ("window", "key/app.fullscreen", "enter", "“Choose” in every menu"),
    ],
)
def test_no_key_can_be_bound_so_that_it_shuts_out_the_menus(window, monkeypatch, tab, cell, key, holder):
    monkeypatch.setattr(views, "VIEWS", {"toy": views.VIEWS["toy"]})
    window.click("Settings")
    window.click(f"settings/tab/{tab}")
    window.click(cell)
    (window.pad if cell.startswith("pad") else window.press)(key)
    assert window.sees(holder) and not window.app.preferences.keys | window.app.preferences.pad
