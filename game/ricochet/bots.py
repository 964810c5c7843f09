"""When a bot finds which solution. It decides as a round starts, knowing nothing of the others' moves."""

from random import Random
from typing import NamedTuple

from net.match import BotLevel

_UNHURRIED_SECONDS = 60  # with less time to search than this, bots speed up to match


class _Skill(NamedTuple):
    pace: float
    insight: float  # the chance to see the shortest route is this, once for each move after the first


_SKILLS: dict[BotLevel, _Skill] = {
    "easy": _Skill(1.7, 0.72),
    "normal": _Skill(1.1, 0.88),
    "hard": _Skill(0.65, 0.96),
}


def plan(level: BotLevel, lengths: list[int], search: float, random: Random) -> list[tuple[float, int]]:
    """For each solution that the bot will find: the seconds until then, and its index in `lengths`."""
    skill, fewest = _SKILLS[level], lengths[0]
    usual = (5 + 2 * fewest + fewest**2 / 4) * skill.pace * min(1, search / _UNHURRIED_SECONDS)
    first = usual * random.lognormvariate(0, 0.3)
    sees_best = random.random() < skill.insight ** (fewest - 1)
    if len(lengths) == 1:
        return [(first, 0)] if sees_best else []
    # Of two longer routes, a hard bot comes upon the better.
    detour = min(random.randrange(1, len(lengths)) for _ in range(2 if level == "hard" else 1))
    if not sees_best:
        return [(first, detour)]
    if random.random() < 0.5:
        return [(first, 0)]
    return [(first * 0.85, detour), (first * 0.85 + usual * random.uniform(0.2, 0.6), 0)]
