import json

import pytest

from rulespkg.pathfinal.damage.changes import HOUSE_RULES
from widgets.book.source import BOOK, sections
from widgets.editions.edition import Edition
from widgets.pages.cells import shown_by
from widgets.project import Project


@pytest.mark.parametrize("dropped", HOUSE_RULES, ids=lambda each: each.id)
def test_the_chapters_on_hits_still_run_when_a_table_leaves_a_rule_out(dropped):
    project = Project(Edition(layers=("pathfinal",), left_out=frozenset([dropped.id])))
    known = sections()
    for page in {known[each.anchor][0] for each in HOUSE_RULES}:
        shown = [each for _, each in shown_by(project, json.loads((BOOK / page).read_bytes()), page) if each]
        assert shown
        assert all(each.stored(lambda anchor: f"#{anchor}")["text/plain"] for each in shown)
