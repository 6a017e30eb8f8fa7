"""Every calculator on its example, and the costly ones on large input, under each choice of rules.

Nothing else does the same work, so the baselines are budgets: a frame for an example's answer, a tenth of a second
for all that a reader sees of it, and a second for the largest input. Times are processor time.
"""

import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from time import process_time

from tests.benchmarks.rows import Row, forget_our_answers, timed
from tests.published import PUBLISHED
from widgets.framework.calculator import Calculator
from widgets.framework.running import rules_choices, run
from widgets.notebook.panel import Panel
from widgets.views.answer import details_html, head_html

FRAME, GLANCE, SECOND = 16, 100, 1_000
MOST_MEGABYTES = 256
QUICK = ("dice", "power-attack", "attack")

CLAWS = "30 claws +25 (2d6+10/19-20); BAB 20"
BLADES = ", ".join(f"blade +{30 - at % 20} ({1 + at % 4}d{4 + at % 5 * 2}+{at} plus 1d6 fire)" for at in range(30))
BEAST = "bite +12 (2d6+4), bite +12 (1d8+4), gore +12 (1d8+4), 2 claws +12 (1d6+4); BAB 9"
WARDED = "AC 20; hp 100\nEffects: stoneskin (CL 10)"
BLOCK = PUBLISHED.calculator("stat-block").example["text"]
LARGE = {
    "30 attacks on 5,000 hp": ("attack", {"attack": CLAWS, "target": "AC 30; hp 5000; DR 5/—"}),
    "30 different attacks": ("attack", {"attack": BLADES, "target": "AC 30; hp 5000; DR 5/—; Resist fire 3"}),
    "30 attacks, fast healing": ("attack", {"attack": CLAWS, "target": "AC 30; hp 5000; fast healing 20"}),
    "30 attacks, Guard": ("attack", {"attack": CLAWS, "target": "AC 30; hp 5000; Guard 3"}),
    "Five attacks, stoneskin": ("attack", {"attack": BEAST, "target": WARDED}),
    "A duel, stoneskin": ("compare", {"attack": BEAST, "target": WARDED, "own_hp": "85"}),
    "1000d6 on 5,000 hp": ("attack", {"attack": "ray +25 (1000d6)", "target": "AC 30, touch 30; hp 5000"}),
    "100d100 on 5,000 hp": ("attack", {"attack": "ray +25 (100d100)", "target": "AC 30, touch 30; hp 5000"}),
    "Lethal and nonlethal": ("attack", {"attack": "30 claws +25 (1d4-2)", "target": "AC 30; hp 100"}),
    "A duel at 5,000 hp": ("compare", {"attack": CLAWS, "target": "AC 30; hp 5000", "own_hp": "5000"}),
    "Four charts of 20 levels": ("compare", {"level": "20", "chart": "all"}),
    "1000d1000 to reach a total": ("dice", {"dice": "1000d1000", "at_least": "500000"}),
    "1000d6 resisted": ("damage", {"damage": "1000d6 fire", "target": "Resist fire 10"}),
    "40 puzzles on cover": ("worksheet", {"topic": "cover", "count": "40"}),
    "A 100 kB paste": ("stat-block", {"text": BLOCK + "\nSPECIAL ABILITIES\n" + "It stands guard. " * 6_000}),
}


def answer(calculator: Calculator, inputs: Mapping[str, str]) -> bool:
    return bool(run(PUBLISHED.edition, calculator, inputs).answer)


def page(calculator: Calculator, inputs: Mapping[str, str]) -> bool:
    result = run(PUBLISHED.edition, calculator, inputs)
    return bool(result.answer and head_html(result, str) + details_html(result, str))


def panel(calculator: Calculator, inputs: Mapping[str, str]) -> Callable[[], bool]:
    """An open panel, and the way to make it answer afresh."""

    opened = Panel(PUBLISHED.edition, calculator, inputs, (), str)
    return lambda: opened.reset.click() or bool(opened.result.answer)


def slowest(title: str, works: list[Callable[[], bool]], budget: int, runs: int) -> Row:
    """The best of a few runs under each choice of rules, and the worst of those."""
    results = [min(timed(work, True, forget_our_answers, process_time) for _ in range(runs)) for work in works]
    return Row(title, max(results)[0], budget, 1, faster=False, agrees=all(answered for _, answered in results))


def under_each(calculator: Calculator, inputs: Mapping[str, str]) -> list[dict[str, str]]:
    return [{**inputs, "rules": rules} for rules in rules_choices(calculator)]


def examples(quick: bool) -> Iterator[Row]:
    for title, prepare, budget in (
        ("Answer", partial(partial, answer), FRAME),
        ("With figures, as HTML", partial(partial, page), GLANCE),
        ("JupyterLab panel", panel, GLANCE),
    ):
        rows = []
        for calculator in map(PUBLISHED.calculator, QUICK if quick else PUBLISHED.calculators):
            # An example may name something that only its own rules have.
            usable = [each for each in under_each(calculator, calculator.example) if answer(calculator, each)]
            rows.append(slowest(calculator.id, [prepare(calculator, each) for each in usable], budget, 2))
        rows.sort(key=lambda row: row.ours)
        agrees = all(row.agrees for row in rows)
        yield rows[len(rows) // 2]._replace(name=f"{title}, the median of {len(rows)}", agrees=agrees)
        yield rows[-1]._replace(name=f"{title}, the slowest: {rows[-1].name}")


def measure(quick: bool) -> Iterator[Row]:
    yield from examples(quick)
    for title, (id, inputs) in list(LARGE.items())[: 1 if quick else None]:
        works = [partial(page, PUBLISHED.calculator(id), each) for each in under_each(PUBLISHED.calculator(id), inputs)]
        yield slowest(f"`{id}`: {title}", works, SECOND, 2)
    if not quick:
        id, inputs = LARGE["100d100 on 5,000 hp"]
        tracemalloc.start()
        page(PUBLISHED.calculator(id), under_each(PUBLISHED.calculator(id), inputs)[-1])
        yield Row("Memory for 100d100", tracemalloc.get_traced_memory()[1] / 2**20, MOST_MEGABYTES, 1, "MB", False)
        tracemalloc.stop()
