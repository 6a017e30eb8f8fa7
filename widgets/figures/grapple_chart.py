"""A grapple as a flowchart, drawn to fit a phone."""

from htpy import Node, g, path, rect, svg, text

from rulespkg.kernel.words import signed
from rulespkg.pf1.maneuvers.circumstances import MAINTAINING
from widgets.framework.figures import Drawing, Tone

_LINE = 16
_LEFT, _WIDTH, _MIDDLE = 22, 178, 111
_EXIT_LEFT, _EXIT_WIDTH = 246, 72
_CHOICES = ("Move", "Damage", "Pin", "Tie up")


def flowchart() -> Drawing:
    description = (
        "Start with a maneuver check. If it fails, there is no hold; if it works, you are both grappled. On its turn "
        "the held creature may try to escape, and if it succeeds it goes free or takes control. If it is still held, "
        f"you check again on your turn at {signed(MAINTAINING.amount)}. Fail, and it goes free. Succeed, and you move "
        "it, damage it, pin it or, once it is pinned, tie it up. Then it is the held creature's turn again."
    )
    return Drawing("A grapple, turn by turn", description, _draw)


def _draw() -> Node:
    return svg(viewBox="0 0 320 440")[
        _box(_LEFT, 4, _WIDTH, 60, "plain", "Take hold", "Standard action:", "your CMB against its CMD"),
        _exit(34, "fails", "No hold"),
        _down(64, 96, "works"),
        _box(_LEFT, 96, _WIDTH, 30, "special", "You are both grappled"),
        _down(126, 152),
        _box(
            _LEFT,
            152,
            _WIDTH,
            76,
            "plain",
            "Its turn",
            "It fights on, or tries CMB",
            "or Escape Artist",
            "against your CMD",
        ),
        _exit(190, "works", "Free, or", "takes", "control"),
        _down(228, 260, "still held"),
        _box(
            _LEFT,
            260,
            _WIDTH,
            60,
            "plain",
            "Your turn",
            "Standard action:",
            f"check again at {signed(MAINTAINING.amount)}",
        ),
        _exit(290, "fails", "It goes", "free"),
        _down(320, 352, "works: choose one"),
        [_box(_LEFT + at * 75, 352, 71, 32, "good", choice) for at, choice in enumerate(_CHOICES)],
        _words(_EXIT_LEFT + _EXIT_WIDTH // 2, 400, "if pinned"),
        _arrow(f"M57 384V412H{_MIDDLE + 96}V384M132 384V412M57 412H6V190H{_LEFT}", _LEFT, 190),
        _words(132, 430, "then it is its turn again"),
    ]


def _box(x: int, y: int, width: int, height: int, tone: Tone, *lines: str) -> Node:
    first = y + (height - _LINE * len(lines)) // 2 + 12
    bold = tone != "bad"
    return g(class_=f"rb-{tone}")[
        rect(class_="rb-shape", x=x, y=y, width=width, height=height, rx=6),
        [_words(x + width // 2, first + at * _LINE, line, bold and not at) for at, line in enumerate(lines)],
    ]


def _exit(y: int, when: str, *lines: str) -> Node:
    height, start = _LINE * len(lines) + 14, _LEFT + _WIDTH
    return [
        _arrow(f"M{start} {y}H{_EXIT_LEFT}", _EXIT_LEFT, y),
        _words((start + _EXIT_LEFT) // 2, y - 8, when),
        _box(_EXIT_LEFT, y - height // 2, _EXIT_WIDTH, height, "bad", *lines),
    ]


def _down(top: int, bottom: int, when: str = "") -> Node:
    label = _words(_MIDDLE + 10, (top + bottom) // 2 + 3, when, anchor="start") if when else None
    return [_arrow(f"M{_MIDDLE} {top}V{bottom}", _MIDDLE, bottom, downward=True), label]


def _arrow(line: str, x: int, y: int, downward: bool = False) -> Node:
    head = f"M{x} {y}l-4 -7h8z" if downward else f"M{x} {y}l-7 -4v8z"
    return g(class_="rb-plain")[path(class_="rb-stroke", d=line), path(class_="rb-solid", d=head)]


def _words(x: int, y: int, words: str, bold: bool = False, anchor: str = "middle") -> Node:
    return text(x=x, y=y, text_anchor=anchor, font_size=13, font_weight="bold" if bold else None)[words]
