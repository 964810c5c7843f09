"""The game's options and phases, which the host and the window both read."""

from collections.abc import Mapping

from game.ten.rules import House
from net.settings import Choice, Option, OptionValue, seconds

BIDDING, PLAYING, PAUSED = "bidding", "playing", "paused"

OPTIONS = (
    Option(
        "target",
        "Play to",
        500,
        "The first team to reach this score wins.",
        tuple(Choice(score, str(score)) for score in (100, 200, 300, 400, 500, 750, 1000)),
        (5, 10_000),
    ),
    Option("rule400", "The 400 rule", True, "A team with 400 or more scores only by winning the bid."),
    Option("partie", "La partie", False, "A top bid for all 100 points: 500 to you, or to the other team."),
    Option(
        "pace",
        "Pace",
        1.0,
        "The pause before a bot’s turn, and between deals.",
        (Choice(0.0, "No pauses"), Choice(0.5, "Brisk"), Choice(1.0, "Steady"), Choice(2.0, "Slow")),
        (0, 60),
    ),
    Option(
        "standIn",
        "Bot steps in after",
        90.0,
        "How long a paused deal waits before a bot plays for whoever is missing.",
        seconds(15, 30, 60, 90, 180, 600),
    ),
)


def house_of(options: Mapping[str, OptionValue]) -> House:
    values = {option.key: options.get(option.key, option.default) for option in OPTIONS}
    return House(int(values["target"]), bool(values["rule400"]), bool(values["partie"]))
