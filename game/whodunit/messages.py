"""Whodunit's one message of its own. The rest of the game is input on its page."""

from net.messages import Message


class Questions(Message, tag="questions"):
    """The owner's own list, as a request and as the event that confirms it."""

    questions: list[str]
