"""A calculator as ipywidgets: the answer, the controls, the buttons, then the working."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from weakref import WeakSet

import ipywidgets as w

from rulespkg.games import PATHFINDER
from widgets.framework.answer import Button
from widgets.framework.calculator import Calculator
from widgets.framework.edition import EditionLike
from widgets.framework.running import Result, press, run
from widgets.notebook import table_rules
from widgets.notebook.controls import CONTROLS, Control
from widgets.notebook.elements import made, show_html, toggle
from widgets.notebook.outputs import script, stylesheet
from widgets.notebook.terms import terms_html
from widgets.views.answer import details_html, head_html
from widgets.views.fields import TABLE_RULES, FormField, bearing_on, folds_of
from widgets.views.links import Link
from widgets.views.prose import lead_html

_panels: "WeakSet[Panel]" = WeakSet()


class Panel:
    def __init__(
        self,
        edition: EditionLike,
        calculator: Calculator,
        inputs: Mapping[str, str],
        always: tuple[str, ...],
        link: Link,
    ) -> None:
        def opening() -> Result:
            return run(edition, calculator, {**inputs, **bearing_on(calculator, table_rules.picked())}, always)

        self._link = link
        self._hidden: Sequence[str] = ()
        self._drawing = False
        self.result = opening()
        self.controls: dict[str, Control] = {}
        self.buttons: dict[str, w.Button] = {}
        self.head, self.details = made(w.Output, "rb-answer"), made(w.Output, "rb-answer")
        self.reset = _tool("Reset", lambda: self._update(opening))
        self.adopt = _tool("Use these rules everywhere", self._adopt)
        self._folds: dict[str, tuple[w.Box, w.Widget]] = {}
        self._fields, self._button_row = made(w.VBox), made(w.Box, "rb-buttons")
        title = lead_html("Calculator", calculator.title)
        top = made(w.Output, "rb-answer")
        show_html(top, f"{title}{stylesheet()}{script()}")
        children = [
            top,
            self.head,
            self._fields,
            self._button_row,
            made(w.Box, "rb-panel-tools", children=[self.reset, self.adopt]),
            self.details,
        ]
        self.widget = made(w.VBox, "rb-panel", children=children)
        self._update(lambda: self.result)
        _panels.add(self)

    def _set(self, changes: Mapping[str, str]) -> None:
        self._update(lambda: self.result.edited(changes))

    def _edited(self, name: str, text: str) -> None:
        if self._drawing:
            return
        self._set({name: text})
        if self.result.calculator.id == TABLE_RULES:
            self._adopt()
        elif self.controls[name].field.is_rule:
            toggle(self.adopt, "rb-offered", True)

    def _pressed(self, id: str) -> None:
        self._update(lambda: press(self.result, id))

    def _entered(self) -> None:
        if main := self.result.answer and self.result.answer.main_button:
            self._pressed(main.id)

    def _adopt(self) -> None:
        """Make this calculator's rules and rulings the table's."""
        result = self.result
        if not result.answer:
            return
        fields = (field for fold in folds_of(result, ()).values() for field in fold)
        everything = result.calculator.id == TABLE_RULES
        choices = {field.name: field.text for field in fields if everything or (field.is_rule and not field.hidden)}
        if result.rules.game.id != PATHFINDER:
            choices.pop("rules", None)
        table_rules.pick(choices)
        toggle(self.adopt, "rb-offered", False)
        for panel in list(_panels):
            if panel is not self:
                panel._set(bearing_on(panel.result.calculator, choices))

    def _update(self, work: Callable[[], Result]) -> None:
        """The old answer fades while the new one is worked out, and stays faded should the work crash."""
        self.widget.add_class("rb-busy")
        self._drawing = True
        try:
            self.result = result = work()
            # With no answer, the controls stay where they were.
            self._hidden = result.answer.hidden if result.answer else self._hidden
            show_html(self.head, head_html(result, self._link))
            folds = folds_of(result, self._hidden)
            self._fields.children = [self._fold(title, fields) for title, fields in folds.items()]
            self._button_row.children = list(map(self._button, result.answer.buttons if result.answer else ()))
            show_html(self.details, details_html(result, self._link) + terms_html(result, self._link))
        finally:
            self._drawing = False
        self.widget.remove_class("rb-busy")

    def _fold(self, title: str, fields: list[FormField]) -> w.Widget:
        if title not in self._folds:
            grid = made(w.Box, "rb-panel-fields")
            self._folds[title] = grid, made(w.Accordion, children=[grid], titles=[title]) if title else grid
        grid, fold = self._folds[title]
        grid.children = [self._control(field).widget for field in fields]
        toggle(fold, "rb-hidden", all(field.hidden for field in fields))
        if title and any(field.error for field in fields):
            fold.selected_index = 0
        return fold

    def _control(self, field: FormField) -> Control:
        if field.name not in self.controls:
            edited = partial(self._edited, field.name)
            self.controls[field.name] = CONTROLS[field.control](self.result.edition, field, edited, self._entered)
        else:
            self.controls[field.name].show(field)
        return self.controls[field.name]

    def _button(self, button: Button) -> w.Button:
        if button.id not in self.buttons:
            self.buttons[button.id] = made(w.Button, "rb-button")
            self.buttons[button.id].on_click(lambda _: self._pressed(button.id))
        widget = self.buttons[button.id]
        widget.description, widget.disabled = button.label, not button.enabled
        toggle(widget, "rb-main", button.main)
        return widget


def _tool(words: str, act: Callable[[], None]) -> w.Button:
    button = made(w.Button, description=words)
    button.on_click(lambda _: act())
    return button
