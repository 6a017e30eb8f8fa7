"""What the worker does for the page. Requests and replies are JSON, and js/form.js is the other end."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from widgets.framework.bindings import CHOSEN, called, split_name
from widgets.framework.cast import Choice
from widgets.framework.form_state import FormState, Layout
from widgets.framework.inputs import Whose
from widgets.project import Project
from widgets.views.answer import advice_html, buttons_html, details_html, live_head_html
from widgets.views.cast import cast_html
from widgets.views.fields import TABLE_RULES, bearing_on
from widgets.views.links import Link
from widgets.views.live_screen import screens_html
from widgets.web.controls import controls_html
from widgets.web.fetched import FetchedStore, NotFetched
from widgets.web.named import for_a_link, lists_of_creatures, with_lent
from widgets.web.preparing import import_more_of

if TYPE_CHECKING:
    from widgets.calculators.shared.fight_files import IncomingFight
    from widgets.web.shelving import Importer


def parts_of(form: FormState, uid: str, link: Link) -> dict[str, Markup]:
    """All of a form that can change, but for its working."""
    result = form.result
    return {
        "head": cast_html(form) + live_head_html(result, link),
        "screen": screens_html(form, uid, link),
        "advice": advice_html(result),
        **controls_html(form, uid),
        "buttons": buttons_html(result),
    }


class Answerer:
    def __init__(self, project: Project, anchors: Mapping[str, str], root: str) -> None:
        self._project = project
        self._store = FetchedStore()
        self._edition = project.edition.with_store(self._store)  # and with the reader's shelf
        self._incoming: IncomingFight | None = None
        self._link: Link = lambda anchor: f"{root}{anchors[anchor]}#{anchor}" if anchor in anchors else ""
        self._latest: FormState | None = None  # if it may be built on
        self._shown: FormState

    def reply(self, method: str, arguments: str) -> str:
        try:
            result = getattr(self, method)(**json.loads(arguments))
        except NotFetched as wanted:
            result = {"not_fetched": wanted.args}
        finally:
            self._store.forget()
        return json.dumps(result, ensure_ascii=False)

    def supply(self, index: dict[str, str], texts: dict[str, str | None]) -> None:
        if index != self._store.index():
            self._latest = None
        self._store.supply(index, texts)

    def answer(self, uid: str, **state: Any) -> dict[str, Any]:
        form = self._played(**state)
        named, lists = for_a_link(form, self._project.edition), lists_of_creatures(form.calculator)
        # A line that is read afresh for each edition, as a party is, may hold names from the shelf.
        lines = (each for each in form.calculator.inputs if each.remake and each.control == "line")
        in_a_line = any(form.result.typed[each.name] for each in lines)
        reply = {
            "own": form.own,
            "chosen": {whose: split_name(choice.text)[1] for whose, choice in form.chosen.items()},
            "layout": form.layout,
            "answered": form.result.answer is not None,
            "parts": parts_of(form, uid, self._link),
            "named": named,
            "lists_shelf": bool(lists and self._edition.shelf),
            "follows_shelf": bool(lists or named or in_a_line or not form.result.answer),
        }
        self._latest = self._shown = form
        return {**reply, "saving": self._store.handed_over()}

    def _played(
        self,
        id: str,
        presets: Mapping[str, str],
        always: Sequence[str],
        table: Mapping[str, str],
        chosen: Mapping[Whose, Mapping[str, str]],
        own: Mapping[str, str],
        events: Sequence[Mapping[str, Any]],
        layout: Layout,
        place: str = "",
        lent: bool = False,
    ) -> FormState:
        """The reader's `events` in order. Their `own` inputs outrank the `table`'s rules, and those the `presets`."""
        calculator = self._project.calculator(id)
        choices = {whose: Choice(called(each["name"], each["text"]), each["stamp"]) for whose, each in chosen.items()}
        start = calculator, {**presets, **bearing_on(calculator, table)}, tuple(always), own, choices
        form, self._latest = self._latest, None
        if lent != self._store.lent:
            form = None
        self._store.place, self._store.lent = place, lent
        # A press needs the answer that it was made on, which is most often the last one.
        if not form or start != (form.calculator, form.presets, form.always, form.own, form.chosen):
            form = FormState(with_lent(self._edition, calculator, own), *start)
        form.resume(layout)
        for event in events:
            if "press" in event:
                self._store.unless_refused(form, partial(form.press, event["press"]))
            elif "pick" in event:
                form.pick(event["pick"], called(event["name"], event["text"]) if event["text"] else "")
            else:
                form.set(event["set"], whole=event.get("whole", False))
        if events and not lent and form.own.get("fight", "")[:1] not in ("", "@"):
            from widgets.calculators.shared.fights import moved_to_the_store

            form.set(moved_to_the_store(form.result.given))
        return form

    def details(self) -> str:
        """The working and the charts of the latest answer. They take longer, so the headline does not wait for them."""
        return details_html(self._shown.result, self._link)

    def outputs(
        self, page: str, cells: Sequence[tuple[str, str]], table: Mapping[str, str], printed: bool
    ) -> dict[str, dict[str, str]]:
        """What a page's `cells` show at this table."""
        from widgets.pages.following import outputs_at, stamp

        shown = outputs_at(self._project, page, cells, table, printed)
        return {id: {"html": output.html(self._link), "shows": stamp(output)} for id, output in shown}

    def printed(self, id: str, presets: Mapping[str, str], always: Sequence[str], table: Mapping[str, str]) -> str:
        """A calculator as a worked example at this table."""
        from widgets.chapter import LiveCalculator
        from widgets.pages.following import on_paper

        live = LiveCalculator(self._project.edition, self._project.calculator(id), presets, tuple(always))
        return on_paper(live, table).html(self._link)

    def prepare(self, id: str) -> dict[str, bool]:
        return {"more": import_more_of(id)}

    def ready_made(self, kind: str) -> dict[str, str]:
        from widgets.calculators.shared.creatures import ready_made

        return dict(ready_made(self._project.edition)[kind])

    def shelve(self, changes: Sequence[tuple[str, str, str | None]]) -> None:
        """Follow the reader's shelf. Each change is a kind, a name, and a text unless the creature has gone."""
        shelf = {kind: dict(blocks) for kind, blocks in self._edition.shelf.items()}
        for kind, name, text in changes:
            if text is None:
                shelf.get(kind, {}).pop(name, None)
            else:
                shelf.setdefault(kind, {})[name] = text
        in_order = {kind: dict(sorted(blocks.items())) for kind, blocks in shelf.items() if blocks}
        self._edition, self._latest = self._edition.with_shelf(in_order), None

    def named(self, **state: Any) -> dict[str, str]:
        return for_a_link(self._played(**state), self._project.edition)

    def read_creature(self, text: str) -> dict[str, Any]:
        from widgets.web.shelving import described

        return described(self._edition, text)

    def lines_for(self, texts: Sequence[str]) -> list[dict[str, str]]:
        from widgets.web.shelving import lines_for

        return lines_for(self._edition, texts)

    def begin_import(self, **source: str) -> dict[str, Any]:
        return self._importer.begin(**source)

    def go_on_importing(self) -> dict[str, Any]:
        return self._importer.go_on()

    @cached_property
    def _importer(self) -> "Importer":
        from widgets.web.shelving import Importer

        return Importer()

    def creature_to_save(self, whose: Whose | None, box: str | None, **state: Any) -> dict[str, str] | None:
        """The one in a box, or picked for this calculator alone, with all that is switched on."""
        form = self._played(**state)
        holder = CHOSEN[whose] if whose and not form.cast.is_the_books(whose) else box
        name, text = split_name(form.text_to_save(holder or ""))
        return {"name": name, "text": text} if text.strip() else None

    def fight_for_a_link(self, fight: str) -> dict[str, str]:
        from widgets.calculators.shared.fight_text import for_a_link as packed
        from widgets.calculators.shared.fights import read_fight

        try:
            found = read_fight(self._edition, fight)
            return {"fight": "" if found is None else packed(found)}
        except ValueError as error:
            return {"problem": str(error)}

    def import_lines(self, lines: Sequence[str]) -> dict[str, Any]:
        """The next few of an exported encounter's."""
        from widgets.calculators.shared.fight_files import IncomingFight

        self._incoming = self._incoming or IncomingFight(self._edition, self._store)
        return self._importing(partial(self._incoming.take, lines))

    def end_import(self, whole: bool) -> dict[str, Any]:
        self.import_lines([])
        assert self._incoming
        reply = self._importing(self._incoming.finish if whole else self._incoming.abandon)
        if "problem" not in reply:
            self._incoming = self._latest = None
        return reply

    def _importing(self, work: Callable[[], str | None]) -> dict[str, Any]:
        try:
            reply = {"name": work()}
        except ValueError as error:
            reply = {"problem": str(error)}
        return {**reply, "saving": self._store.handed_over()}

    def edition_file(self, table: Mapping[str, str]) -> dict[str, object]:
        calculator = self._project.calculator(TABLE_RULES)
        result = self._project.run(TABLE_RULES, bearing_on(calculator, table))
        if not result.answer:
            return {"problem": result.errors[0].cause}
        return {"text": next(value.data for value in result.answer.values if value.key == "edition")}
