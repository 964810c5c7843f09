"""Vault's tab in the start lobby: the level with its thumbnail, and who plays which hero."""

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import INK, MUTED
from game.ui.ui import Ui
from game.vault.level import MAX_HEROES, Role
from game.vault.messages import Card, ChangeMap, ChangeRole
from game.vault.progress import Progress
from game.vault.view import controls
from game.vault.view.browser import Browser
from game.vault.view.cards import counted, draw_hero_name, draw_level, draw_portrait, draw_tick, level_title
from game.vault.view.heroes import HEROES
from game.vault.view.party import Party
from game.vault.view.shelf import Shelf


class Lobby:
    def __init__(self, party: Party, shelf: Shelf, progress: Progress, browser: Browser) -> None:
        self._party = party
        self._session = party.session
        self._shelf = shelf
        self._progress = progress
        self._browser = browser
        self._chooser = party.session.me  # which of the people at this window a click chooses for

    def draw(self, ui: Ui, box: Box, card: Card | None) -> None:
        level, heroes = box.cut_left(452, 16)
        level, heroes = level.cut_bottom(5)[1], heroes.cut_bottom(5)[1]
        ui.panel(level)
        ui.panel(heroes)
        self._draw_level(ui, level.inset(16, 14), card)
        self._draw_heroes(
            ui, heroes.inset(16, 14), card.level.cast[:MAX_HEROES] if card and card.level else []
        )

    def _draw_level(self, ui: Ui, box: Box, card: Card | None) -> None:
        buttons, box = box.cut_bottom(48, 8)
        words, picture = box.cut_bottom(54, 6)
        less, buttons = buttons.cut_left(56, 10)
        more, browse = buttons.cut_right(56, 10)
        row = self._shelf.row(card.pack) if card else None
        index = card.number - 1 if card else 0
        self._shelf.fetch(row, (index - 1, index + 1))
        draw_level(ui, card, picture)
        if card is None or card.problem:
            problem = (
                card.problem if card else "There is no level to play. Choose one, or add a file to the host."
            )
            ui.icon("warning", (picture.cx, picture.y + 60), 40, theme.GOLD)
            ui.paragraph(problem, picture.inset(24).cut_top(70)[1], align="centre", fit=True)
        if card:
            self._draw_words(ui, words, picture, card)
        for id, cell, icon, tip, other in (
            ("previous", less, "back", "Previous level", index - 1),
            ("next", more, "next", "Next level", index + 1),
        ):
            neighbour = row.cards.get(other) if row else None
            why = self._party.unless_owner("choose the level") or (
                neighbour.problem if neighbour else f"This pack has no {tip.lower()}."
            )
            if ui.button(f"vault/{id}", cell, "", theme.PLUM, icon=icon, tip=tip, disabled=why) and neighbour:
                self._party.command(ChangeMap(neighbour.map))
        if ui.button(
            "vault/browse", browse, "Browse levels", theme.PLUM, icon="search", action=controls.LEVELS
        ):
            self._browser.show(*((card.map, card.pack, card.number) if card else ("", "", 1)))

    def _draw_words(self, ui: Ui, box: Box, picture: Box, card: Card) -> None:
        title, below = box.cut_top(30)
        ui.text(level_title(card.title), title, theme.display(24), INK, fit=True)
        row = self._shelf.row(card.pack)
        facts = [f"{row.pack.title} · {card.number:,} of {row.pack.count:,}"] if row else []
        if card.level and card.level.min_players > 1:
            facts.append(f"needs {card.level.min_players} players")
        if card.author:
            facts.append(f"by {card.author}")
        if (best := self._progress.best(card.fingerprint)) is not None:
            draw_tick(ui, (picture.right - 20, picture.y + 20))
            below = below.cut_right(
                ui.text(f"Best: {counted(best, 'move')}", below, theme.STRONG, theme.FELT, "right"), 10
            )[1]
        ui.text(" · ".join(facts), below, theme.CAPTION, MUTED)

    def _draw_heroes(self, ui: Ui, box: Box, cast: list[Role]) -> None:
        session, party = self._session, self._party
        if self._chooser not in session.local:
            self._chooser = session.me
        head, box = box.cut_top(36, 6)
        foot, box = box.cut_bottom(38, 8)
        self._draw_chooser(ui, head)
        for role, cell in zip(cast, box.rows(MAX_HEROES, 6), strict=False):
            self._draw_hero(ui, role, cell)
        if len(cast) < MAX_HEROES:
            rest = box.cut_top(box.h * len(cast) / MAX_HEROES)[1].inset(16, 8)
            note = (
                "With more people than heroes, the others watch and point, and take over at the next level."
            )
            ui.paragraph(note, rest, theme.CAPTION, MUTED, "centre", "middle")
        watching = self._chooser in party.watching
        free = next((role for role in (*cast, *Role) if party.steerer(role) is None), None)
        label, fill = ("Watching", theme.GOLD) if watching else ("Just watch", theme.SAND)
        if ui.flat_button("vault/watch", foot, label, icon="check" if watching else "eye", fill=fill):
            session.send(ChangeRole(free if watching else None), self._chooser)

    def _draw_chooser(self, ui: Ui, box: Box) -> None:
        session = self._session
        if len(session.local) == 1:
            ui.text("Choose your hero", box, theme.HEADING, INK)
            return
        seats = controls.seats(ui, len(session.local))
        for player, seat, cell in zip(session.local, seats, box.columns(len(seats), 4), strict=True):
            name, label = session.name(player), controls.seat_label(ui, seat)
            touch = ui.control(
                f"vault/chooser/{player}", cell, tip=f"Choose for {name}, who plays with {label}"
            )
            chosen = player == self._chooser
            ui.rect(cell, theme.GOLD if chosen else theme.SAND, 14, INK if chosen else None)
            session.avatar(ui, player, (cell.x + 17, cell.cy), 26, INK)
            ui.text(label, cell.cut_left(33)[1].cut_right(3)[1], theme.bold(15), INK, fit=True)
            if touch:
                ui.play("toggle")
                self._chooser = player

    def _draw_hero(self, ui: Ui, role: Role, box: Box) -> None:
        session, steerer = self._session, self._party.steerer(role)
        mine = steerer == self._chooser
        why = (
            "" if steerer is None or mine else f"{session.member(steerer).name} has chosen the {role.label}."
        )
        touch = ui.control(f"vault/role/{role.name.lower()}", box, role.label, disabled=why)
        fill = theme.GOLD if mine else theme.WHITE if touch.hovered and not why else theme.SAND
        ui.rect(box, fill, 14, INK if mine else None)
        portrait, words = box.inset(7).cut_left(box.h - 14, 10)
        draw_portrait(ui, role, portrait)
        who, words = words.cut_right(84, 4)
        name, power = words.centred(words.w, 48).cut_top(27)
        draw_hero_name(ui, role, name, 20, True)
        ui.text(HEROES[role].power, power, theme.CAPTION, INK if mine else MUTED, fit=True)
        if steerer is None:
            ui.text("Free", who, theme.CAPTION, MUTED, "centre")
        else:
            session.avatar(ui, steerer, (who.cx, who.cy - 10), 34, INK)
            ui.text(session.name(steerer), (who.x, who.cy + 9, who.w, 20), theme.bold(14), INK, "centre")
        if touch and not mine:
            ui.play("toggle")
            session.send(ChangeRole(role), self._chooser)
