"""What the lessons show that depends on the edition."""

from rulespkg.games import PATHFINDER, layer
from widgets.editions.edition import Edition
from widgets.framework.figures import Passage


def signpost(edition: Edition) -> Passage | None:
    """For a table that plays another game, the way to that game's own lessons."""
    game = edition.game
    if game == PATHFINDER:
        return None
    title = layer(game).title
    return Passage(f"Your table plays {title}", [(f"Start here instead: learn {title}.", f"learn-{game}")])
