"""The line above an answer that says whom it is for."""

from collections.abc import Mapping

import htpy as h
from markupsafe import Markup

from rulespkg.kernel.words import capitalised, listed
from widgets.framework.bindings import CHOSEN, split_name
from widgets.framework.cast import BOOK, EXAMPLE, PICKED, VIEW
from widgets.framework.form_state import FormState
from widgets.framework.inputs import Whose
from widgets.framework.switches import built
from widgets.framework.toggles import effect_words
from widgets.views.fields import FormField


def cast_html(form: FormState) -> Markup:
    """Nothing, for a reader who has chosen nobody."""
    given, cast = form.result.given, form.cast
    if not (cast.views and given.in_use):
        return Markup()
    sides = [_side(form, whose) for whose in cast.pick_keys if whose in cast.creatures and whose not in form.set_aside]
    names = {whose: capitalised(_name(whose, text)) for whose, text in cast.creatures.items()}
    refusals = (
        h.p(".rb-left-out")[f"{names[whose]} is left out here. {aside.cause} The example’s {whose} stands in."]
        for whose, aside in form.set_aside.items()
    )
    return Markup(h.div(".rb-cast")[h.p[capitalised(", ".join(sides)) or "For the book’s example"], refusals])


def views_field(form: FormState) -> FormField:
    """The toggles between the reader's creatures and the example."""
    cast = form.cast
    labels = {view: capitalised(next(iter(_names(creatures)), "example")) for view, creatures in cast.views.items()}
    if PICKED in labels and BOOK in labels:
        labels |= {view: capitalised(" vs ".join(_names(cast.views[view]))) for view in (PICKED, BOOK)}
        labels[PICKED] += " (here only)"
    shown = next((view for view, creatures in cast.views.items() if creatures == cast.creatures), EXAMPLE)
    options = tuple((f"{VIEW}|{view}", label) for view, label in labels.items())
    hidden = not (options and form.result.given.in_use)
    return FormField(VIEW, "Answer for", "toggles", "", options=options, on=(f"{VIEW}|{shown}",), hidden=hidden)


def _side(form: FormState, whose: Whose) -> str:
    """ "for Korga, with rage and haste"."""
    given = form.result.given
    creature = built(given, whose) or given.chosen(whose)
    effects = (
        [effect_words(given.rules, each) for each in creature.effects if isinstance(each, str)] if creature else []
    )
    who = f"{'for' if whose == 'character' else 'against'} {_name(whose, given.typed[CHOSEN[whose]])}"
    return f"{who}, with {listed(dict.fromkeys(effects))}" if effects else who


def _names(creatures: Mapping[Whose, str]) -> list[str]:
    return [_name(whose, creatures[whose]) for whose in CHOSEN if whose in creatures]


def _name(whose: Whose, text: str) -> str:
    return split_name(text)[0] or f"the chosen {whose}"
