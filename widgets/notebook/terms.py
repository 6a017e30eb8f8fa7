"""The glossary under a calculator in JupyterLab, whose Markdown cannot hold a pop-up."""

from functools import cache

from markupsafe import Markup

from widgets.book.glossary import read_terms, uses
from widgets.book.source import BOOK
from widgets.framework.figures import Passage
from widgets.framework.running import Result
from widgets.views.figures import figure_html
from widgets.views.links import Link

_terms = cache(read_terms)


def terms_html(result: Result, link: Link) -> Markup:
    """A fold that explains the terms in the labels and the answer now showing."""
    answer, rules = result.answer, result.rules
    if not answer:
        return Markup()
    labels = (field.label for field in result.calculator.inputs if field.offered(rules))
    text = "\n".join((answer.sentence, *answer.notes, *labels, *(step.text for step in answer.steps)))
    games = [each.id for each in (rules.game, *rules.layers)]
    used = dict.fromkeys(term for term, _ in uses(text, _terms(BOOK), games))
    lines = [(f"{term.name}: {term.meaning}", term.rule) for term in used]
    return figure_html(Passage("Words used here", lines, folded=True), link) if lines else Markup()
