"""The widgets of a UI config. Lengths are pixels of a 1280×720 window."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from net.pages import limits

NAME_PATTERN = r"[A-Za-z0-9_-]{1,64}"

Name = Annotated[str, Meta(pattern=rf"^({NAME_PATTERN})?\Z")]
Words = Annotated[str, Meta(max_length=limits.TEXT)]
Label = Annotated[str, Meta(max_length=200)]
Length = Annotated[float, Meta(ge=0, le=1280)]
Offset = Annotated[float, Meta(ge=-1280, le=1280)]
Seconds = Annotated[float, Meta(ge=0, le=86_400)]
Hotkey = Annotated[str, Meta(pattern=r"^[a-z0-9]?\Z")]
PlayingCard = Annotated[str, Meta(pattern=r"^([♠♡♢♣]([2-9JQKA]|10))?\Z")]

COLOURS = (
    *("ink", "night", "plum", "cream", "sand", "muted", "haze", "gold"),
    *("mint", "coral", "sky", "lilac", "red", "felt", "wood"),
)
Colour = Annotated[str, Meta(pattern=rf"^(#[0-9A-Fa-f]{{6}}|{'|'.join(COLOURS)})?\Z")]
Align = Literal["start", "centre", "end", "stretch"]
Justify = Literal["start", "centre", "end", "between"]
Anchor = Literal[
    "fill", "centre", "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"
]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """Any object in a config. A mistyped key is an error, so that its author hears of it."""


class Widget(Part, frozen=True, tag_field="type"):
    id: Name = ""
    visible: bool = True
    width: Length | None = None
    height: Length | None = None
    grow: Annotated[float, Meta(ge=0, le=100)] = 0  # its share of the room that is left over
    anchor: Anchor = "fill"  # its place in a stack
    x: Offset = 0
    y: Offset = 0
    tilt: Annotated[float, Meta(ge=-45, le=45)] = 0
    appear: Literal["none", "fade", "pop", "drop", "rise"] = "fade"
    delay: Annotated[float, Meta(ge=0, le=10)] = 0
    sound: Name = ""
    bind: Annotated[dict[Name, Name], Meta(max_length=32)] = field(default_factory=dict)


class Container(Widget, frozen=True):
    children: tuple["AnyWidget", ...] = ()
    padding: Length = 0


class Line(Container, frozen=True):
    gap: Length = 12
    align: Align = "centre"
    justify: Justify = "centre"


class Row(Line, frozen=True, tag="row"):
    pass


class Column(Line, frozen=True, tag="column"):
    pass


class Panel(Line, frozen=True, tag="panel"):
    """A column on a background."""

    style: Literal["paper", "dark", "card", "flat"] = "paper"
    colour: Colour = ""
    border: Colour = ""
    radius: Annotated[float, Meta(ge=0, le=100)] | None = None
    padding: Length = 16
    align: Align = "stretch"


class Grid(Container, frozen=True, tag="grid"):
    columns: Annotated[int, Meta(ge=1, le=64)] = 2
    gap: Length = 12


class Stack(Container, frozen=True, tag="stack"):
    """Layers, the last on top."""


class List(Widget, frozen=True, tag="list"):
    """Repeats `item` for each of `items`."""

    item: "AnyWidget | None" = None
    items: Annotated[tuple[dict[str, Any], ...], Meta(max_length=limits.LIST_ITEMS)] = ()
    direction: Literal["column", "row"] = "column"
    columns: Annotated[int, Meta(ge=0, le=64)] = 0  # where a row wraps; 0 is never
    gap: Length = 8
    align: Align = "stretch"
    justify: Justify = "centre"
    scroll: bool = False


class Text(Widget, frozen=True, tag="text"):
    text: Words = ""
    font: Literal["body", "bold", "heading"] = "body"
    size: Annotated[float, Meta(ge=8, le=160)] = 18
    colour: Colour = ""
    align: Literal["start", "centre", "end"] = "centre"
    lines: Annotated[int, Meta(ge=0, le=50)] = 0  # 0 is as many as it needs


class Image(Widget, frozen=True, tag="image"):
    image: Name = ""
    colour: Colour = ""
    fit: Literal["contain", "stretch"] = "contain"


class Avatar(Widget, frozen=True, tag="avatar"):
    icon: Annotated[int, Meta(ge=0, le=2**31)] = 0
    shape: Literal["disc", "portrait"] = "disc"


class Card(Widget, frozen=True, tag="card"):
    card: PlayingCard = ""  # empty is face down


class Timer(Widget, frozen=True, tag="timer"):
    """Follows the phase's clock, unless it is given `seconds` of its own."""

    seconds: Seconds | None = None
    left: Seconds | None = None


class Input(Widget, frozen=True):
    enabled: bool = True
    why: Label = ""  # said when it is not enabled


class Button(Input, frozen=True, tag="button"):
    text: Label = ""
    image: Name = ""
    children: tuple["AnyWidget", ...] = ()  # a face of its own, instead of text and image
    style: Literal["gold", "mint", "coral", "plum", "paper", "danger"] = "gold"
    selected: bool = False
    key: Hotkey = ""
    tip: Label = ""
    confirm: Label = ""  # if set, the first press only picks it, and a `Confirm` then bears these words


class Confirm(Widget, frozen=True, tag="confirm"):
    """Presses the button that has been picked."""

    text: Label = "Pick one"


class Entry(Input, frozen=True, tag="entry"):
    text: Words = ""
    placeholder: Label = ""
    limit: Annotated[int, Meta(ge=1, le=limits.TEXT)] = 200
    submit: Label = "Send"
    autosend: bool = False  # what has been typed goes in the phase's last second


class Popup(Part, frozen=True):
    id: Name = ""
    visible: bool = False
    title: Label = ""
    text: Words = ""
    width: Annotated[float, Meta(ge=240, le=1200)] = 560
    children: tuple["AnyWidget", ...] = ()
    choices: Annotated[dict[Name, Label], Meta(max_length=limits.CHOICES)] = field(default_factory=dict)
    cancel: Name = ""  # the choice that Esc makes


class Screen(Part, frozen=True):
    """What surrounds the page. `change` reaches it by the id `screen`."""

    wallpaper: Colour = ""
    status: Label = ""
    rounds: Annotated[int, Meta(ge=0, le=1000)] = 0  # if the game cannot last longer than this
    tab: Label = "Setup"  # of the lobby
    summary: Label = ""
    # For people who share a computer: a page with a `secret` is covered until its player has the keyboard.
    # Each new value starts another turn for everyone who is not `done`.
    secret: Label = ""
    done: bool = False


class HelpPage(Part, frozen=True):
    title: Label = ""
    text: Words = ""
    picture: "AnyWidget | None" = None


AnyWidget = (
    Row
    | Column
    | Panel
    | Grid
    | Stack
    | List
    | Text
    | Image
    | Avatar
    | Card
    | Timer
    | Button
    | Confirm
    | Entry
)
Spec = Widget | Popup | Screen


class Layout(Part, frozen=True):
    """A whole config file."""

    page: AnyWidget
    format: Literal[1] = 1
    screen: Screen = Screen()
    lobby: AnyWidget | None = None
    popups: Annotated[tuple[Popup, ...], Meta(max_length=limits.POPUPS)] = ()
    help: Annotated[tuple[HelpPage, ...], Meta(max_length=limits.HELP_PAGES)] = ()
    images: Annotated[dict[Name, str], Meta(max_length=limits.PICTURES)] = field(default_factory=dict)


def kind_of(spec: Spec) -> str:
    return type(spec).__name__.lower()
