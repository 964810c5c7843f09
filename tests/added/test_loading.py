import json

import pytest

from game.added import check_game, load_game, load_games
from game.configfiles import read_config
from game.folders import Folders
from tests.net.pages.support import Reader
from tests.support import Client, gather, running_host, until

SOURCE = """\
from msgspec import Struct
from net.pages.match import PagedMatch

class State(Struct):
    presses: int = 0

class Counter(PagedMatch[State]):
    min_players = 1

    def start(self):
        self.table.enter("counting")

    def draw(self, player, page):
        page.set("count", text=str(self.state.presses))

    def pressed(self, player, button):
        self.state.presses += 1
"""


def page(label="Plus"):
    children = [{"type": "text", "id": "count"}, {"type": "button", "id": "more", "text": label}]
    return json.dumps({"page": {"type": "column", "children": children}}, indent=2, ensure_ascii=False)


def write_game(root, name="counter", source=SOURCE, config=None):
    folder = root / name
    folder.mkdir(parents=True)
    (folder / "game.py").write_text(source, "utf-8")
    (folder / "page.json").write_text(page() if config is None else config, "utf-8")
    return folder


def test_games_come_from_the_option_then_the_data_folder_then_parlour(tmp_path, capsys):
    write_game(tmp_path / "games", "mine", "print('loading')\n" + SOURCE)
    write_game(tmp_path / "games", "both")
    write_game(tmp_path / "extra", "both", SOURCE + "    title = 'The option wins'\n")
    games, skipped = load_games(Folders(tmp_path, extra_games=tmp_path / "extra"))
    assert [game.title for game in games] == ["The option wins", "mine", "Sheep and Wolves"]
    assert skipped == [] and capsys.readouterr().out == ""
    assert (
        load_games(Folders(tmp_path / "none", extra_games=tmp_path / "games" / "mine"))[0][0].name == "mine"
    )


@pytest.mark.parametrize(
    ("name", "source", "config", "words"),
    [
        ("bad", SOURCE + "def (", None, "game.py, line 18: SyntaxError"),
        ("bad", SOURCE + "1 / 0", None, "line 18: ZeroDivisionError"),
        ("bad", "raise SystemExit(3)", None, "SystemExit"),
        ("bad", "", None, "one subclass of PagedMatch"),
        ("bad", SOURCE.replace("def draw", "def paint"), None, "must define draw"),
        ("bad", SOURCE.replace("[State]", ""), None, "PagedMatch[State]"),
        ("bad", SOURCE.replace("int = 0", "int"), None, "needs a default"),
        ("bad", SOURCE + "    title = 5", None, "title"),
        ("bad", SOURCE + "    max_players = 0", None, "max_players"),
        ("bad", SOURCE, '{\n"page": }', "page.json, line 2: This is not valid JSON"),
        ("bad", SOURCE, page().replace('"text": "Plus"', '"txt": ""'), "button “more”"),
        ("Vault", SOURCE, None, "built-in game"),
    ],
    ids=range(12),
)
def test_a_game_that_fails_to_load_is_reported_and_skipped(tmp_path, name, source, config, words):
    folder = write_game(tmp_path / "games", name, source, config)
    games, (sentence,) = load_games(Folders(tmp_path))
    assert [game.name for game in games] == ["flock"]
    assert words in sentence and words in str(check_game(folder)[0])


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("source", "config", "words"),
    [
        (SOURCE.replace('set("count"', 'set("cuont"'), None, "did you mean “count”"),
        (SOURCE.replace("str(self.state.presses)", "5"), None, "text “count”, key “text”"),
        (SOURCE.replace("+= 1", "+= button"), None, "line 17: TypeError"),
        (SOURCE.replace("+= 1", "= 'many'"), None, "a save would not open"),
        (SOURCE, page().replace('"text": "Plus"', '"image": "icon-pluss"'), "did you mean “icon-plus”"),
    ],
    ids=range(5),
)
def test_check_plays_the_game_to_find_its_mistakes(tmp_path, source, config, words):
    (finding,) = check_game(write_game(tmp_path, source=source, config=config))
    assert words in str(finding)


@pytest.mark.logs_errors
def test_a_game_that_raises_ends_its_own_match_and_the_host_lives(tmp_path):
    faulty = load_game(write_game(tmp_path, "faulty", SOURCE.replace("+= 1", "//= 0")))
    with running_host(tmp_path / "host", [faulty, load_game(write_game(tmp_path))]) as host:
        (ann,) = gather(lambda: Client(host.address), 1, "faulty", True)
        bob = Reader(gather(lambda: Client(host.address), 1, "counter", True)[0])
        ann.send("uiUpdate_button", id="more")
        assert "ZeroDivisionError" in ann.expect("error")["error"] and ann.expect("phase", phase="endLobby")
        bob.press("more")
        assert bob.text("count") == "1"


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "max(n for n in iter(int, 1))",
        "while True:\n            try: self.table.cancel('x')\n            except: pass",
    ],
    ids=["bare", "in a generator", "catching"],
)
def test_a_game_that_loops_for_ever_ends_its_own_match(tmp_path, monkeypatch, loop):
    monkeypatch.setattr("game.timelimit.HOOK_SECONDS", 0.2)
    endless = write_game(tmp_path, "endless", SOURCE.replace("self.state.presses += 1", loop))
    with running_host(tmp_path / "host", [load_game(endless)]) as host:
        (ann,) = gather(lambda: Client(host.address), 1, "endless", True)
        ann.send("uiUpdate_button", id="more")
        assert "TookTooLong" in ann.expect("error")["error"] and ann.expect("phase", phase="endLobby")
        ann.send("restart")
        assert ann.expect("start")["success"]


def test_a_file_that_loops_for_ever_is_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr("game.timelimit.LOAD_SECONDS", 0.05)
    (finding,) = check_game(write_game(tmp_path, source=SOURCE + "while True: pass"))
    assert "line 18" in str(finding) and "endless" in str(finding)


def test_a_saved_config_reloads_live_and_a_broken_one_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("game.livefiles.POLL_SECONDS", 0.02)
    folder = write_game(tmp_path)
    with running_host(tmp_path / "host", [load_game(folder)]) as host:
        ann = Reader(gather(lambda: Client(host.address), 1, "counter", True)[0])
        ann.press("more")
        (folder / "page.json").write_text(page("One more"))
        until(lambda: ann.text("more") == "One more")
        (folder / "page.json").write_text(page().replace('"text": "Plus"', '"text": 1'))
        until(lambda: ann.page and any("button “more”" in notice for notice in ann.source.notices))
        assert (ann.text("more"), ann.text("count")) == ("One more", "1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "plain.json").write_bytes(page("Déjà l’été").encode())
    (tmp_path / "saved.json").write_bytes(page("Déjà l’été").replace("\n", "\r\n\r\n").encode(encoding))
    assert read_config(tmp_path / "saved.json", "a").hash == read_config(tmp_path / "plain.json", "a").hash
