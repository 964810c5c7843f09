"""A room's settings, and the options that a game declares to add its own."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from net.messages import FrozenRecord, Record, Refusal

OptionValue = bool | int | float | str
Visibility = Literal["unlisted", "public"]
MAX_OPTION_TEXT = 64


class Duration(FrozenRecord, frozen=True):
    kind: Literal["rounds", "victories", "unlimited"] = "rounds"
    count: Annotated[int, Meta(ge=0, le=1000)] | None = None

    def __post_init__(self) -> None:
        if self.kind != "unlimited" and not self.count:
            raise ValueError(f"a duration in {self.kind} needs a count from 1 to 1000")


FIVE_ROUNDS = Duration("rounds", 5)
UNLIMITED = Duration("unlimited")


class Settings(Record):
    visibility: Visibility = "unlisted"
    duration: Duration = FIVE_ROUNDS
    late_join: bool = True
    options: dict[str, OptionValue] = field(default_factory=dict)


class Choice(FrozenRecord, frozen=True):
    value: OptionValue
    label: str


class Option(FrozenRecord, frozen=True):
    """One control in the lobby's form. The type of `default` is the option's type.

    A bool is a switch. A string must be one of `choices`, or is free text if there are none. A number
    may be anything within `bounds` (whole, if the default is an int); the form steps through `choices`.
    """

    key: str
    label: str
    default: OptionValue
    help: str = ""
    choices: tuple[Choice, ...] = ()
    bounds: tuple[float, float] = (0, 3600)

    def check(self, value: object) -> OptionValue:
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            expected = "true or false"
        elif isinstance(self.default, str) and self.choices:
            if isinstance(value, str) and any(value == choice.value for choice in self.choices):
                return value
            expected = "one of " + ", ".join(str(choice.value) for choice in self.choices)
        elif isinstance(self.default, str):
            if isinstance(value, str) and len(value) <= MAX_OPTION_TEXT and value.isprintable():
                return value
            expected = f"one line of at most {MAX_OPTION_TEXT} characters"
        else:
            low, high = self.bounds
            whole = isinstance(self.default, int)
            if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high:
                if not whole:
                    return value
                if value == int(value):
                    return int(value)
            expected = f"a {'whole ' if whole else ''}number from {low:g} to {high:g}"
        raise Refusal("communicationError", f"The option “{self.key}” must be {expected}.")


def seconds(*steps: float) -> tuple[Choice, ...]:
    """The steps of an option that is a time."""
    return tuple(Choice(step, f"{step:g} s") for step in steps)


def check_options(declared: Iterable[Option], values: Mapping[str, object]) -> dict[str, OptionValue]:
    by_key = {option.key: option for option in declared}
    for key in values:
        if key not in by_key:
            known = ", ".join(by_key) or "none"
            raise Refusal("communicationError", f"This game has no option “{key[:40]}”; it has {known}.")
    return {key: by_key[key].check(value) for key, value in values.items()}
