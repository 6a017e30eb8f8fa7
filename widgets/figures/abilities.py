"""Tables for the chapters on feats, class features, spells and monster abilities."""

from itertools import groupby

from rulespkg.kernel.words import signed, spanning
from rulespkg.pf1.effects.sizing import Scaled
from widgets.framework.figures import DataGrid


def by_caster_level(title: str, bonus: Scaled) -> DataGrid:
    runs = [(amount, list(run)) for amount, run in groupby(range(1, 21), bonus.at)]
    rows = [(spanning(run[0], run[-1]), signed(amount)) for amount, run in runs]
    return DataGrid(title, ("Caster level", "Bonus"), rows)
