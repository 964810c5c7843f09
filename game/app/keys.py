"""The window's own shortcuts."""

from game.ui.actions import Action

MENU = Action("app.menu", "Menu", ("escape",), ("start",))
CHAT = Action("app.chat", "Chat", ("t",))
HELP = Action("app.help", "How to play", ("f1",), ("back",))
FULLSCREEN = Action("app.fullscreen", "Fullscreen", ("f11", "alt+enter"))
PREVIOUS_TAB = Action("app.previous-tab", "Previous tab", ("ctrl+shift+tab",), ("lb",))
NEXT_TAB = Action("app.next-tab", "Next tab", ("ctrl+tab",), ("rb",))
DURING_PLAY = (MENU, CHAT, HELP, FULLSCREEN)
REBINDABLE = (*DURING_PLAY, PREVIOUS_TAB, NEXT_TAB)
