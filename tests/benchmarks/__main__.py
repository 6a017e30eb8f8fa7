"""`python -m tests.benchmarks [group...]` prints each ratio beside its goal.

A group is a module here with a function `measure(quick)` that yields `Row`s. Only a wrong answer fails the run.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks.rows import HEADING


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    groups = [path.stem for path in modules if "\ndef measure(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("group", nargs="*", help=f"any of {', '.join(groups)}; all of them if none is named")
    parser.add_argument("--quick", action="store_true", help="run each workload once, to check the answers")
    asked = parser.parse_args()
    if unknown := set(asked.group) - set(groups):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    agreed = True
    for group in asked.group or groups:
        print(f"\n{group}{HEADING[len(group) :]}")
        for row in import_module(f"tests.benchmarks.{group}").measure(asked.quick):
            print(row, flush=True)
            agreed &= row.agrees
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
