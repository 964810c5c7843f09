"""What the owner can choose."""

from game.ricochet.boards import STYLES
from game.ricochet.messages import IMPROVE, SEARCH, SOLUTION
from game.ricochet.rules import MAX_MOVES
from net.settings import Choice, Option, seconds

# The length of a round's shortest solution.
LENGTHS = {"easy": range(2, 6), "normal": range(5, 10), "hard": range(10, MAX_MOVES + 1)}

DIFFICULTY = Option(
    "difficulty",
    "Difficulty",
    "normal",
    "The shortest route has 2 to 5 moves, 5 to 9, or 10 and more.",
    tuple(Choice(name, name.capitalize()) for name in LENGTHS),
)
OPTIONS = (
    DIFFICULTY,
    Option("practice", "Practice", False, "No clock and no bots, and hints when you ask."),
    Option(SEARCH, "Time to search", 120.0, "To find a first route.", seconds(60, 90, 120, 180, 300)),
    Option(IMPROVE, "Time to improve", 30.0, "To beat the first route.", seconds(10, 20, 30, 45, 60, 90)),
    Option(SOLUTION, "Time for the replay", 10.0, "Between rounds.", seconds(5, 10, 15, 20, 30)),
    Option(
        "style",
        "Board style",
        "classic",
        "How the walls are laid out.",
        tuple(Choice(name, style.label) for name, style in STYLES.items()),
    ),
    Option("seed", "Board seed", "", "Any word gives its own board. Leave it empty for a new one each game."),
)
