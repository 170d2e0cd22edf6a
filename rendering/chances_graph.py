"""A graph of the winning chances through a match, with its blunders and lucky rolls."""

from dataclasses import dataclass

from rendering import lettering
from rendering.jpeg import encode
from rendering.layout import Spot
from rendering.pen import GRID, INK, Pen, Point

_SIZE = 1080, 700
_LEFT, _TOP, _RIGHT, _BOTTOM = 140, 110, 1046, 540
_UPPER_ROW, _LOWER_ROW, _LEGEND = 80, 572, 662
_CURVE, _AREA = "#ffc94d", "#54391a"
_BLUNDER, _LUCK = (3, "#ff7a66"), (4, "#5fd0e8")
"""A marker's corners and colour."""


@dataclass(frozen=True)
class GraphSide:
    name: str
    blunders: tuple[int, ...]
    """Places in `ChancesGraph.chances`."""
    lucky_rolls: tuple[int, ...]


@dataclass(frozen=True)
class ChancesGraph:
    chances: tuple[int, ...]
    """The upper player's, in thousandths: before the first turn, and after each."""
    game_starts: tuple[int, ...]
    upper: GraphSide
    """Each player's markers stand in a row on their side of the graph."""
    lower: GraphSide
    blunder_label: str
    luck_label: str


def render_graph(graph: ChancesGraph) -> bytes:
    def across(place: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * place / (len(graph.chances) - 1)

    def height(chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance / 1000

    pen, levels = Pen(*_SIZE), range(0, 1001, 250)
    curve: list[Point] = [(across(n), height(each)) for n, each in enumerate(graph.chances)]
    pen.area([(_LEFT, height(500)), *curve, (_RIGHT, height(500))], _AREA)
    for level in levels:
        pen.line([(_LEFT, height(level)), (_RIGHT, height(level))], GRID, 5 if level == 500 else 2)
    for start in graph.game_starts:
        pen.line([(across(start), _TOP), (across(start), _BOTTOM)], GRID, 4)
    for side, row in ((graph.upper, _UPPER_ROW), (graph.lower, _LOWER_ROW)):
        for places, (corners, colour) in ((side.lucky_rolls, _LUCK), (side.blunders, _BLUNDER)):
            for place in places:
                pen.line([(across(place), row), curve[place]], colour, 1)
                pen.marker((across(place), row), corners, colour)
    pen.line(curve, _CURVE, 5)
    legend = ((_LEFT + 16, graph.blunder_label, _BLUNDER), (560, graph.luck_label, _LUCK))
    for x, _, style in legend:
        pen.marker((x, _LEGEND + 4), *style)
    image = pen.picture()
    for level in levels:
        lettering.line(f"{level // 10}%", 36, 120).put(image, Spot(66, round(height(level))), INK)
    for side, y in ((graph.upper, 32), (graph.lower, 614)):
        lettering.line(side.name, 38, _RIGHT - _LEFT).put(
            image, Spot((_LEFT + _RIGHT) // 2, y), INK
        )
    for x, label, (_, colour) in legend:
        lettering.line(label, 36, 370).put_from(image, Spot(x + 30, _LEGEND), colour)
    return encode(image)
