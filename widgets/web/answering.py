"""What the worker does for the page. Requests and replies are JSON, and js/form.js is the other end."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from widgets.framework.bindings import CHOSEN
from widgets.framework.inputs import InputError
from widgets.framework.running import Result, press, run
from widgets.project import Project
from widgets.views.answer import buttons_html, details_html, head_html
from widgets.views.fields import TABLE_RULES, bearing_on
from widgets.web.controls import controls_html


class Answerer:
    def __init__(self, project: Project, anchors: Mapping[str, str], root: str) -> None:
        self._project = project
        self._link: Callable[[str], str] = lambda anchor: f"{root}{anchors.get(anchor, '')}#{anchor}"
        self._latest: Result

    def reply(self, method: str, arguments: str) -> str:
        return json.dumps(getattr(self, method)(**json.loads(arguments)), ensure_ascii=False)

    def answer(
        self,
        id: str,
        uid: str,
        presets: Mapping[str, str],
        always: Sequence[str],
        table: Mapping[str, str],
        own: Mapping[str, str],
        events: Sequence[Mapping[str, Any]],
        hidden: Sequence[str],
    ) -> dict[str, Any]:
        """Play the reader's `events` in order. Their `own` inputs outrank the `table`'s rules, and those the `presets`.

        `hidden` is what the last answer hid: it stays so while a half-typed input leaves no answer.
        """
        calculator = self._project.calculator(id)
        run_on = partial(run, self._project.edition, calculator, always=tuple(always))
        given, edits = {**presets, **bearing_on(calculator, table)}, dict(own)
        result: Result | None = None
        refused: tuple[InputError, ...] = ()
        for event in events:
            if "press" not in event:
                edits |= event["set"]
                result = None
                continue
            before = result._replace(errors=()) if result and result.answer else None
            before = before or run_on(given | edits)
            main = before.answer and before.answer.main_button
            result = press(before, event["press"] or (main.id if main else ""))
            edits |= {name: text for name, text in result.typed.items() if text != before.typed.get(name)}
            refused = result.errors or refused
        result = result or run_on(given | edits)
        self._latest = result = result._replace(errors=result.errors or refused)
        hidden = list(result.answer.hidden if result.answer else hidden)
        return {
            "own": edits,
            "hidden": hidden,
            "answered": result.answer is not None,
            "parts": {
                "head": head_html(result, self._link),
                **controls_html(result, uid, hidden),
                "buttons": buttons_html(result),
            },
        }

    def details(self) -> str:
        """The working and the charts of the latest answer. They take longer, so the headline does not wait for them."""
        return details_html(self._latest, self._link)

    def prepare(self, id: str) -> None:
        """Import a calculator before the reader reaches it."""
        self._project.calculator(id)

    def ready_made(self, kind: str) -> dict[str, str]:
        from widgets.calculators.shared.creatures import ready_made

        return dict(ready_made(self._project.edition)[kind])

    def inputs_from(self, text: str, id: str, kind: str) -> dict[str, object]:
        """The inputs that make a calculator answer for this creature, or why there are none."""
        name = CHOSEN["character" if kind == "character" else "foe"]
        refusal = next((each for each in self._project.run(id, {name: text}).errors if each.name == name), None)
        return {"problem": refusal.cause} if refusal else {"inputs": {name: text}}

    def edition_file(self, table: Mapping[str, str]) -> dict[str, object]:
        calculator = self._project.calculator(TABLE_RULES)
        result = self._project.run(TABLE_RULES, bearing_on(calculator, table))
        if not result.answer:
            return {"problem": result.errors[0].cause}
        return {"text": next(value.data for value in result.answer.values if value.key == "edition")}
