"""Parlour: a game night for friends on one network."""

# Each command imports what it needs: worker processes load this file too, and only the window needs pygame.
import argparse
import math
import sys
from collections.abc import Callable, Sequence
from functools import partial
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.folders import Folders
    from net.config import HostConfig
    from net.match import Game


def _checked(convert: Callable[[str], object], expected: str) -> Callable[[str], object]:
    def parse(text: str) -> object:
        try:
            value = convert(text)
        except ValueError:
            value = None
        if value is None:
            raise argparse.ArgumentTypeError(f"“{text}” is not {expected}")
        return value

    return parse


_address = _checked(lambda text: str(IPv4Address(text)), "an IPv4 address such as 127.0.0.1")
_subnet = _checked(partial(IPv4Network, strict=False), "a subnet such as 100.64.0.0/10")
_port = _checked(lambda text: int(text) if 0 <= int(text) <= 65535 else None, "a port from 0 to 65535")
_positive = _checked(lambda text: float(text) if 0 < float(text) < math.inf else None, "a number above 0")
_folder = _checked(lambda text: Path(text).resolve() if Path(text).is_dir() else None, "a folder")


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    option = common.add_argument
    option("--bind", type=_address, metavar="ADDRESS", help="listen and discover on this address only")
    option("--port", type=_port, metavar="N", help="default 47600, or the next free one; 0 is any")
    option("--allow", type=_subnet, metavar="SUBNET", action="append", help="admit this subnet too")
    option("--levels", type=_folder, metavar="DIR", help="another folder of levels")
    option("--games", type=_folder, metavar="DIR", help="another folder of added games")
    option("--data", type=Path, metavar="DIR", help="where settings, saves and the cache are kept")
    option("--name", help="your name")

    parser = argparse.ArgumentParser(description=__doc__, parents=[common])
    commands = parser.add_subparsers(dest="command", title="commands (with none, the game opens)")

    def command(name: str, description: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=description, description=description, parents=[common])

    command("host", "open the game in a new room").add_argument("target", nargs="?", metavar="GAME")
    command("join", "open it in someone's room").add_argument("target", metavar="CODE|ADDRESS[:PORT][/CODE]")
    command("edit", "open the level editor").add_argument("target", nargs="?", metavar="FILE")
    command("serve", "host rooms without a window")
    check = command("check", "check level files, added games, or folders of them")
    check.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    check.add_argument("--solve", action="store_true", help="also find out whether each level can be won")
    check.add_argument("--seconds", type=_positive, default=10.0, metavar="N", help="time for each level")
    check.add_argument("--json", action="store_true", help="print a line of JSON for each level")
    bot = command("bot", "play under the onze tournament referee")
    bot.add_argument("game", choices=["ten"])
    bot.add_argument("--think", type=_positive, default=200.0, metavar="MS", help="time for each answer")
    return parser


def _games(folders: "Folders", report: Callable[[str], None]) -> list["Game"]:
    from game.catalogue import catalogue

    return catalogue(folders, report)


def _serve(folders: "Folders", config: "HostConfig") -> int:
    import gc
    import signal
    import time
    from contextlib import suppress

    from net.host import CannotHost, Host
    from net.logs import log_to_file

    log_to_file(folders.data / "host.log")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    early_notices: list[str] = []
    report: Callable[[str], None] = early_notices.append
    try:
        host = Host(config, _games(folders, report), lambda notice: report(notice))
    except CannotHost as problem:
        print(problem, file=sys.stderr)
        return 1
    gc.freeze()  # so that no collection walks the program itself while peers wait
    with suppress(KeyboardInterrupt), host:
        print(f"listening on {host.address}", flush=True)
        report = partial(print, file=sys.stderr)
        for notice in early_notices:
            report(notice)
        while True:
            time.sleep(3600)  # unlike a wait on a lock, Ctrl-C ends this on Windows too
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        return _run(args)
    except KeyboardInterrupt:
        return 130


def _run(args: argparse.Namespace) -> int:
    if args.command == "check":
        from game import check

        return check.run(args.paths, solve=args.solve, seconds=args.seconds, as_json=args.json)
    if args.command == "bot":
        from game.ten import onze

        return onze.run(args.think)

    from platformdirs import user_data_path

    from game.folders import Folders
    from net.addresses import EVERYWHERE
    from net.config import HostConfig
    from net.discovery import Network

    given = vars(args).get
    data = (given("data") or user_data_path("Parlour", appauthor=False)).resolve()
    folders = Folders(data, given("levels"), given("games"))
    config = HostConfig(
        data, Network(given("bind", EVERYWHERE)), given("port"), allow=tuple(given("allow", ()))
    )
    if args.command == "serve":
        return _serve(folders, config)

    from game.app.run import run
    from game.launch import Launch

    games = partial(_games, folders)
    return run(Launch(folders, config, games, given("name"), args.command or "home", given("target")))


if __name__ == "__main__":
    sys.exit(main())
