"""What a chapter sets among its paragraphs: worked examples, rulings and computed sentences."""

import htpy as h
from markupsafe import Markup

from rulespkg.kernel.layers import Ruling
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, printed
from widgets.framework.running import Result
from widgets.views.answer import head_html, ruling_lines, working_html
from widgets.views.links import Link
from widgets.views.wording import ruled, rulings_used


def lead_html(kind: str, title: str) -> h.Element:
    return h.p(class_="rb-lead")[h.b(class_="rb-kicker")[kind], " ", title]


def example_html(title: str, result: Result, link: Link) -> Markup:
    """An example names only the rulings that depart from the book's own."""
    unusual = [ruling for ruling in rulings_used(result) if result.rules.ruling(ruling) != ruling.default]
    return Markup(
        h.div(class_="rb-example")[
            lead_html("Example", title),
            head_html(result, link),
            working_html(result.answer, link, open_steps=8) if result.answer else None,
            h.div(class_="rb-basis")[ruling_lines(unusual, result, link)] if unusual else None,
        ]
    )


def ruling_html(ruling: Ruling, rules: Ruleset) -> Markup:
    return Markup(
        h.div(class_="rb-ruling")[
            lead_html("Ruling", ruling.question),
            h.p[h.strong[_sentence(ruled(ruling, rules))], " ", _reason(ruling, rules)],
            h.p(class_="rb-basis")[f"Your table may choose {_otherwise(ruling, rules)} instead."],
        ]
    )


def ruling_text(ruling: Ruling, rules: Ruleset) -> str:
    return f"Ruling: {ruling.question} {_sentence(ruled(ruling, rules))} {_reason(ruling, rules)}"


def sentence_html(text: str) -> Markup:
    return Markup(h.p(class_="rb-say")[text])


def _reason(ruling: Ruling, rules: Ruleset) -> str:
    """The reason argues for the default, so it must not seem to argue for a table's other choice."""
    if rules.ruling(ruling) == ruling.default:
        return ruling.reason
    default = ruling.options.get(ruling.default, ruling.default).rstrip(".")
    return f"That is this table’s choice. The usual answer is “{default}”. {ruling.reason}"


def _otherwise(ruling: Ruling, rules: Ruleset) -> str:
    if ruling.numbers:
        return f"any number from {printed(ruling.numbers[0])} to {printed(ruling.numbers[-1])}"
    others = (words for name, words in ruling.options.items() if name != rules.ruling(ruling))
    return listed((f"“{words.rstrip('.')}”" for words in others), "or")


def _sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."
