import json
import os
import subprocess
import sys

from game import check
from game.added import SHIPPED_GAMES
from game.folders import ASSETS, ROOT

WINNABLE = "######\n#@$ .#\n######\n"
LOST = "######\n#$@ .#\n######\n"


def run(capsys, *paths, solve=False):
    status = check.run(list(paths), solve=solve, seconds=20, as_json=True)
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_folder_gives_a_line_for_each_level(tmp_path, capsys):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "10.level").write_text("title: Ten\n" + WINNABLE)
    (tmp_path / "pack" / "9.XSB").write_text(f"; One\n{WINNABLE}\n; Two\n{LOST}")
    (tmp_path / "LICENSE.txt").write_text("Free to all.")
    (tmp_path / "make.py").write_text("raise SystemExit('a script among levels is never run')")
    status, lines = run(capsys, tmp_path, solve=True)
    assert status == 0
    assert [(line["map"], line["title"], line["solvable"], line["solution"]) for line in lines] == [
        ("pack/9#1", "One", True, "RR"),
        ("pack/9#2", "Two", False, None),
        ("pack/10", "Ten", True, "RR"),
    ]
    assert {(line["width"], line["height"]) for line in lines} == {(6, 3)}


def test_moves_are_counted_as_the_game_counts_them(tmp_path, capsys):
    (tmp_path / "rock.level").write_text("#####\n#K%>#\n#####\n")
    _, (line,) = run(capsys, tmp_path, solve=True)
    assert (line["solution"], line["moves"]) == ("rxrr", 3)


def test_a_reader_that_has_left_gets_no_traceback(tmp_path):
    (tmp_path / "one.level").write_text(WINNABLE)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "main.py", "check", tmp_path]
    with os.fdopen(writer, "w") as pipe:
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False).stderr == b""


def test_problems_have_a_place_and_fail_the_check(tmp_path, capsys):
    path = tmp_path / "bad.level"
    path.write_text(WINNABLE.replace(" ", "z"))
    status, (bad, missing) = run(capsys, path, tmp_path / "missing.sok")
    assert status == 1
    assert [(problem["line"], problem["column"]) for problem in bad["problems"]] == [(2, 4)]
    assert "cannot be read" in missing["problems"][0]["message"]
    assert check.run([path], solve=False, seconds=1, as_json=False) == 1
    assert capsys.readouterr().out.startswith(f"{path}:2:4: “z” has no meaning")


def test_games_configs_and_questions_go_to_their_own_checks(tmp_path, capsys):
    (tmp_path / "page.json").write_text("{\n  oops")
    status, lines = run(capsys, SHIPPED_GAMES, ASSETS / "questions")
    assert (status, len(lines) > 1) == (0, True)
    status, (line,) = run(capsys, tmp_path / "page.json")
    assert (status, line["problems"][0]["line"]) == (1, 2)
