"""A small battle grid, drawn."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulespkg.pf1.board.grid import Square
from widgets.framework.figures import Tone

if TYPE_CHECKING:
    from htpy import Node

_WIDTH = 320


class Token(NamedTuple):
    corner: Square
    width: int
    text: str
    tone: Tone


def board(side: int, shaded: Iterable[Square], tokens: Sequence[Token], joined: Sequence[Token] = ()) -> "Node":
    """`side` squares each way. A dashed line joins the centres of the `joined` tokens."""
    from htpy import circle, g, path, rect, svg, text

    unit = _WIDTH // side

    def centre(token: Token) -> tuple[int, int]:
        across, down = (unit * at + unit * token.width // 2 for at in token.corner)
        return across, down

    def drawn(token: Token) -> "Node":
        across, down = centre(token)
        return g(class_=f"rb-{token.tone}")[
            token.tone != "faint" and circle(".rb-shape", cx=across, cy=down, r=unit * token.width // 2 - 2),
            text({"text-anchor": "middle", "font-size": 14, "font-weight": 700}, x=across, y=down + 5)[token.text],
        ]

    lines = "".join(f"M0 {at}H{unit * side}M{at} 0V{unit * side}" for at in range(0, unit * side + 1, unit))
    line = "M" + "L".join("{} {}".format(*centre(token)) for token in joined)
    return svg(viewBox=f"-1 -1 {unit * side + 2} {unit * side + 2}")[
        [rect(x=x * unit, y=y * unit, width=unit, height=unit, fill="var(--rb-accent-soft)") for x, y in shaded],
        path(d=lines, stroke="var(--rb-rule)", fill="none"),
        bool(joined) and path({"stroke-dasharray": "4 4"}, d=line, stroke="currentColor", fill="none"),
        [drawn(token) for token in tokens],
    ]
