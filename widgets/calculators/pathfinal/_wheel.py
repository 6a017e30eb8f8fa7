"""The element wheel, drawn."""

from math import cos, radians, sin
from typing import TYPE_CHECKING

from rulespkg.pathfinal.damage.elements import OPPOSED, PRIMARIES, WHEEL, beaten_by, beats
from widgets.framework.figures import Drawing

if TYPE_CHECKING:
    from htpy import Element

RING, DISC, INNER_DISC, INNER_APART = 126, 37, 31, 45

# Each colour carries white lettering in both themes. Emblems are strokes in a box 24 wide.
LOOKS = {
    "fire": ("#c2410c", "M12 2C13 7 19 9 19 15A7 7 0 0 1 5 15C5 12 7 10 8 8C9 10 10 11 11 11C12 8 10 6 12 2Z"),
    "ice": ("#0e7490", "M12 2V22M3.3 7L20.7 17M3.3 17L20.7 7M9 3.5L12 6.5L15 3.5M9 20.5L12 17.5L15 20.5"),
    "wind": ("#15803d", "M2 9H12A3 3 0 1 0 9 6M2 13H19A3 3 0 1 0 16 10M5 17H14A2.5 2.5 0 1 1 11.5 19.5"),
    "earth": ("#7c5a36", "M1.5 20L9 6L13.5 14L16 10L22.5 20Z"),
    "lightning": ("#7e22ce", "M14 2L5 14H11L10 22L19 10H13Z"),
    "water": ("#1d4ed8", "M12 2C15 7 19 11 19 15A7 7 0 0 1 5 15C5 11 9 7 12 2ZM9 15A3 3 0 0 0 12 18"),
    "shadow": ("#45425c", "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5Z"),
    "holy": (
        "#a16207",
        "M8 12A4 4 0 1 0 16 12A4 4 0 1 0 8 12M12 2V5M12 19V22M2 12H5M19 12H22M5 5L7 7M17 17L19 19M5 19L7 17M17 7L19 5",
    ),
}


def wheel(chosen: str = "") -> Drawing:
    """With a primary element chosen, its two arrows stand out."""
    order = "; ".join(f"{element} beats {beats(element)}" for element in PRIMARIES)
    return Drawing("Arrows run from winner to loser", f"{order.capitalize()}.", lambda: _draw(chosen))


def _draw(chosen: str) -> "Element":
    from htpy import svg

    involved = {chosen, beats(chosen), beaten_by(chosen)} if chosen in PRIMARIES else set(PRIMARIES)
    arrows, discs = [], []
    for element in PRIMARIES:
        if element in WHEEL:
            angle = 60 * WHEEL.index(element)
            place, size = _at(RING, angle), DISC
            arc = (RING, angle + 20, angle + 39)
        else:
            angle = 270 + 180 * OPPOSED.index(element)
            place, size = _at(INNER_APART, angle), INNER_DISC
            arc = (INNER_APART, angle + 48, angle + 128)
        tone = "rb-good" if element == chosen else "rb-bad" if beats(element) == chosen else "rb-plain"
        arrows.append(_arrow(*arc, tone, faded=chosen in PRIMARIES and tone == "rb-plain"))
        discs.append(_disc(element, place, size, chosen=element == chosen, faded=element not in involved))
    return svg(viewBox="-160 -171 320 342")[arrows, discs]


def _at(radius: float, degrees: float) -> tuple[float, float]:
    """Clockwise from the top."""
    return round(radius * sin(radians(degrees)), 1), round(-radius * cos(radians(degrees)), 1)


def _arrow(radius: int, start: int, end: int, tone: str, *, faded: bool) -> "Element":
    from htpy import g, path

    (x1, y1), (x2, y2) = _at(radius, start), _at(radius, end - 400 / radius)
    return g(class_=tone, opacity="0.25" if faded else None)[
        path(class_="rb-stroke", d=f"M{x1} {y1}A{radius} {radius} 0 0 1 {x2} {y2}", stroke_width="2.5"),
        path(class_="rb-solid", d="M0 -6L11 0L0 6Z", transform=f"translate({x2} {y2}) rotate({end - 3})"),
    ]


def _disc(element: str, place: tuple[float, float], size: int, *, chosen: bool, faded: bool) -> "Element":
    from htpy import circle, g, path, text

    colour, emblem = LOOKS[element]
    ink = "currentColor" if faded else "#fff"
    return g(transform=f"translate({place[0]} {place[1]})")[
        circle(r=size + 4, fill="none", stroke="currentColor", stroke_width="2") if chosen else None,
        circle(r=size, fill=colour, fill_opacity="0.14" if faded else None),
        circle(r=size - 3, fill="none", stroke=colour if faded else ink, stroke_opacity="0.35"),
        path(
            d=emblem,
            transform=f"translate(-12 {-size * 2 // 3})",
            fill="none",
            stroke=ink,
            stroke_width="1.7",
            stroke_linecap="round",
            stroke_linejoin="round",
        ),
        text(y=14, fill=ink, text_anchor="middle", font_size=12, font_weight=600)[element.title()],
    ]
