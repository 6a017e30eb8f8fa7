"""The fold in which a reader chooses a character and a foe for the whole book."""

from collections.abc import Callable, Mapping, Sequence
from secrets import token_hex

import htpy as h
import ipywidgets as w

from widgets.calculators.shared.creatures import name_in, ready_made
from widgets.framework.bindings import called, split_name
from widgets.framework.cast import Choice
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import Whose
from widgets.notebook import table_rules
from widgets.notebook.elements import button, made

NOBODY = "Nobody"
_KINDS: dict[Whose, str] = {"character": "character", "foe": "monster"}
# Those that were chosen earlier in this kernel, so that choosing another loses neither a paste nor its switches.
_earlier: dict[Whose, dict[str, str]] = {"character": {}, "foe": {}}


class Chooser:
    def __init__(self, edition: EditionLike, sides: Sequence[Whose], changed: Callable[[], None]) -> None:
        self._edition, self._changed = edition, changed
        self._showing = False
        self.menus = {whose: self._menu(whose) for whose in sides}
        self.box = made(w.Textarea, "rb-wide", description="Or paste a stat block", rows=3)
        self.uses = {whose: self._use(whose) for whose in sides}
        self.problem = made(w.HTML, "rb-field-note rb-wide")
        children = [*self.menus.values(), self.box, *self.uses.values(), self.problem]
        grid = made(w.Box, "rb-panel-fields rb-chooser", children=children)
        self.widget = made(w.Accordion, children=[grid], titles=["Read the book as your character"])

    def show(self, chosen: Mapping[Whose, Choice]) -> None:
        self._showing = True
        for whose, menu in self.menus.items():
            name, text = split_name(chosen[whose].text) if whose in chosen else (NOBODY, "")
            if text:
                _earlier[whose][name] = text
            with menu.hold_sync():
                menu.options = (NOBODY, *self._known(whose))
                menu.value = name
        self._showing = False

    def _known(self, whose: Whose) -> dict[str, str]:
        return {**ready_made(self._edition)[_KINDS[whose]], **_earlier[whose]}

    def _menu(self, whose: Whose) -> w.Dropdown:
        def picked(_: object) -> None:
            if not self._showing:
                self._choose(whose, menu.value, self._known(whose).get(menu.value))

        menu = made(w.Dropdown, description=f"Your {whose}")
        menu.observe(picked, "value")
        return menu

    def _use(self, whose: Whose) -> w.Button:
        return button(f"Use as your {whose}", lambda: self._paste(whose), "rb-button")

    def _paste(self, whose: Whose) -> None:
        text, known = self.box.value, self._known(whose)
        try:
            name = first = name_in(self._edition, text) or f"Pasted {whose}"
        except ValueError as error:
            self.problem.value = str(h.span(class_="rb-cause", role="alert")[str(error)])
            return
        copies = 1
        while known.get(name, text) != text:
            copies += 1
            name = f"{first} ({copies})"
        self.box.value = self.problem.value = ""
        self._choose(whose, name, text)

    def _choose(self, whose: Whose, name: str, text: str | None) -> None:
        table_rules.choose(whose, Choice(called(name, text), token_hex(4)) if text else None)
        self._changed()
