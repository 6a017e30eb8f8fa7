"""The worker's side of a form, under this Python."""

import html
import json
import re

from tests.published import PUBLISHED
from widgets.framework.running import rules_choices
from widgets.web.answering import Answerer

FORM = re.compile(r'<form [^>]*data-calculator="([\w-]+)"[^>]*data-setup="([^"]*)"')


def answer(id, presets=(), always=(), table=(), own=(), events=()):
    state = {"presets": dict(presets), "always": always, "table": dict(table), "own": dict(own), "events": events}
    return Answerer(PUBLISHED, {}, "/").answer("calc", id=id, chosen={}, layout={}, **state)


def penalty(reply):
    return int(re.search(r'data-value="penalty" data-json="(-?\d+)"', reply["parts"]["head"])[1])


def test_later_edits_outrank_earlier_ones_and_those_the_presets():
    assert penalty(answer("power-attack", {"bab": "1"})) == -1
    assert penalty(answer("power-attack", {"bab": "1"}, own={"bab": "4"})) == -2
    edited = answer("power-attack", own={"bab": "4"}, events=[{"set": {"bab": "x"}}, {"set": {"bab": "8"}}])
    assert (penalty(edited), edited["own"]) == (-3, {"bab": "8"})


def test_a_game_of_its_own_passes_over_the_tables_layers_and_other_games_rulings():
    table = {"rules": "pathfinal", "damage-order": "multiply-first", "since-removed": "yes"}
    assert answer("deaths-door", {"rolls": "2"}, table=table)["answered"]


def test_every_calculator_in_the_book_answers_whichever_rules_the_table_picks(site):
    seen, unanswered = set(), []
    for page in site.rglob("*.html"):
        for id, written in FORM.findall(page.read_text("utf-8")):
            seen.add(id)
            setup = json.loads(html.unescape(written))
            for rules in rules_choices(PUBLISHED.calculator("table-rules")):
                if not answer(id, setup["presets"], setup["always"], {"rules": rules})["answered"]:
                    unanswered.append((page.name, id, rules))
    assert "power-attack" in seen
    assert not unanswered
