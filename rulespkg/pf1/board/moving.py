"""Ways across the board: what each costs, and whose attacks of opportunity it provokes."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, product
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.words import counted
from rulespkg.pf1.board.board import Board
from rulespkg.pf1.board.cover import cover
from rulespkg.pf1.board.grid import Miniature, Square, feet, square_cost, threatens
from rulespkg.pf1.size import SQUARE

_AROUND = [each for each in product((0, 1, -1), repeat=2) if each != (0, 0)]
_SLIPS_PAST = 3  # sizes between two creatures, from which either may pass through the other's space


class Provoked(NamedTuple):
    square: Square  # that the mover is leaving
    by: str


class Route(NamedTuple):
    squares: tuple[Square, ...]  # of its top left corner, from where it starts
    feet: tuple[int, ...] = (0,)  # spent by the time that it is on each
    provokes: tuple[Provoked, ...] = ()  # each foe once

    @property
    def cost(self) -> int:
        return self.feet[-1]

    @property
    def end(self) -> Square:
        return self.squares[-1]


def routes(board: Board, mover: Miniature, most: int, *, withdrawing: bool = False) -> dict[Square, Route]:
    """To each square where it could stop within so many feet: the way that provokes least, and then the shortest."""
    best: dict[Square, Route] = {}
    for route in _Walker(board, mover, withdrawing).every_way(most):
        if route.end not in best or len(route.provokes) < len(best[route.end].provokes):
            best[route.end] = route
    free = set(board.free_squares(mover)) - {mover.corner}
    return {end: route for end, route in best.items() if end in free}


def shortest(board: Board, mover: Miniature) -> dict[Square, Route]:
    """However far, and whatever it provokes."""
    unwatched = board.placing(*(each._replace(watchful=False) for each in board.others(mover)))
    found, walker = routes(unwatched, mover, 3 * SQUARE * len(board.squares)), _Walker(board, mover)
    return {end: walker.along(route.squares) for end, route in found.items()}


def along(board: Board, mover: Miniature, squares: tuple[Square, ...], *, withdrawing: bool = False) -> Route:
    """The cost of a given way, whose first square is where it stands."""
    return _Walker(board, mover, withdrawing).along(squares)


def steps_open(board: Board, mover: Miniature) -> list[Square]:
    """Where a 5-foot step can go. It never provokes, and never enters difficult ground."""
    near = _Walker(board, mover).neighbours(mover.corner)
    return [each for each in near if board.can_stop(mover.at(each)) and not _is_difficult(board, mover.at(each))]


def step_to(mover: Miniature, square: Square) -> Route:
    return Route((mover.corner, square), (0, SQUARE))


def threatening(board: Board, who: Miniature) -> list[Miniature]:
    """The foes that could take an attack of opportunity on it where it stands. Cover rules one out."""
    foes = (each for each in board.others(who) if each.party != who.party and each.watchful and not each.helpless)
    near = [each for each in foes if threatens(each, who)]
    return [each for each in near if not cover(board, each, who, ranged=False).grade]


def threatened_squares(board: Board, who: Miniature) -> list[Square]:
    """Of those where it could stop, the ones where a foe could take an attack of opportunity on it."""
    return [each for each in board.free_squares(who) if threatening(board, who.at(each))]


def explain_cost(board: Board, mover: Miniature, route: Route) -> Derivation:
    totals: dict[str, list[int]] = {}
    for at in range(1, len(route.squares)):
        kind = "diagonal" if _is_diagonal(*route.squares[at - 1 : at + 1]) else "straight step"
        kind += "|difficult" if _is_difficult(board, mover.at(route.squares[at])) else ""
        totals.setdefault(kind, []).append(route.feet[at] - route.feet[at - 1])
    steps = []
    for kind, costs in totals.items():
        noun, _, difficult = kind.partition("|")
        each = f" into difficult ground, at {costs[0]} ft{' each' if costs[1:] else ''}" if difficult else ""
        each = ", with every second one counting double" if kind == "diagonal" and len(costs) > 1 else each
        steps.append(Step(counted(len(costs), noun) + each, "core-terrain" if difficult else "core-speed", sum(costs)))
    return Derivation(tuple(steps))


class _Walker:
    """The board as one mover finds it. Many ways cross a square, and it is looked at once."""

    def __init__(self, board: Board, mover: Miniature, withdrawing: bool = False) -> None:
        self._start, self._withdrawing, self._room = mover.corner, withdrawing, board.room_for(mover)
        self._watching = cache(lambda square: [each.name for each in threatening(board, mover.at(square))])
        self._is_difficult = cache(lambda square: _is_difficult(board, mover.at(square)))
        self._can_pass = cache(lambda square: _can_pass(board, mover.at(square)))

    def along(self, squares: tuple[Square, ...]) -> Route:
        route, diagonals = Route(squares[:1]), 0
        for square in squares[1:]:
            cost, diagonals = self._step(route.end, square, diagonals)
            route = Route((*route.squares, square), (*route.feet, route.cost + cost), self._on_leaving(route))
        return route

    def every_way(self, most: int) -> Iterator[Route]:
        """Shortest first. A longer way to a square is kept only if it might provoke less, or leave a cheap diagonal."""
        near, order = cache(self.neighbours), count()
        waiting = [(0, 0, next(order), Route((self._start,)))]
        seen: dict[tuple[Square, int], list[set[str]]] = defaultdict(list)

        def is_beaten(square: Square, diagonals: int, provoked: set[str]) -> bool:
            return any(map(provoked.issuperset, seen[square, diagonals % 2]))

        while waiting:
            spent, diagonals, _, route = heappop(waiting)
            end, provoked = route.end, {each.by for each in route.provokes}
            if is_beaten(end, diagonals, provoked):
                continue
            seen[end, diagonals % 2].append(provoked)
            yield route
            provokes = self._on_leaving(route)
            provoked = {each.by for each in provokes}
            for square in near(end):
                cost, taken = self._step(end, square, diagonals)
                if spent + cost <= most and not is_beaten(square, taken, provoked):
                    longer = Route((*route.squares, square), (*route.feet, spent + cost), provokes)
                    heappush(waiting, (spent + cost, taken, next(order), longer))

    def neighbours(self, square: Square) -> list[Square]:
        """No diagonal cuts a wall's corner."""
        x, y = square
        around = ((x + across, y + down) for across, down in _AROUND)
        clear = (each for each in around if self._room.issuperset((each, (each[0], y), (x, each[1]))))
        return list(filter(self._can_pass, clear))

    def _step(self, start: Square, end: Square, diagonals: int) -> tuple[int, int]:
        """Its cost, and the open diagonals after it."""
        diagonal = _is_diagonal(start, end)
        if self._is_difficult(end):
            return SQUARE * square_cost(1, diagonal), diagonals
        if diagonal:
            return feet(diagonals + 1, diagonals + 1) - feet(diagonals, diagonals), diagonals + 1
        return SQUARE, diagonals

    def _on_leaving(self, route: Route) -> tuple[Provoked, ...]:
        """All that the route has provoked once it leaves its last square."""
        shielded = self._withdrawing and len(route.squares) == 1
        watching = [] if shielded else self._watching(route.end)
        if not watching:
            return route.provokes
        already = {each.by for each in route.provokes}
        return (*route.provokes, *(Provoked(route.end, name) for name in watching if name not in already))


def _can_pass(board: Board, mover: Miniature) -> bool:
    foes = (each for each in board.others(mover) if each.party != mover.party and not each.helpless and each.reach)
    met = (each for each in foes if each.overlaps(mover))
    return not mover.reach or all(abs(each.size.category - mover.size.category) >= _SLIPS_PAST for each in met)


def _is_difficult(board: Board, mover: Miniature) -> bool:
    """A big creature goes by the worst ground under it."""
    return not board.difficult.isdisjoint(mover.squares)


def _is_diagonal(one: Square, other: Square) -> bool:
    return one[0] != other[0] and one[1] != other[1]
