"""The turn cards as a chapter shows them."""

import htpy as h
from markupsafe import Markup

from rulespkg.games import read_rules
from widgets.calculators.learn.turn_card import card
from widgets.chapter import StaticOutput
from widgets.editions.edition import Edition
from widgets.views.figures import figure_html
from widgets.views.text import figure_text


def turn_card(edition: Edition, rules: str) -> StaticOutput:
    """The card for "pathfinal,three-action", say, as this edition plays it."""
    panels = card(edition, edition.ruleset(*read_rules(rules)))
    return StaticOutput(
        "\n\n".join(map(figure_text, panels)),
        lambda link: Markup(h.div(".rb-card")[(figure_html(each, link) for each in panels)]),
    )
