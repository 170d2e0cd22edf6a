"""A tournament's standings, bracket and podium, in letters that can be read 360 pixels wide."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from rendering import lettering
from rendering.jpeg import encode
from rendering.layout import Spot

_WIDTH, _MARGIN, _TITLE = 1080, 30, 110
_ROW = 66
_LETTER = 42
"""14 pixels on the narrowest phone."""
_PAPER, _STRIPE, _RULE = "#20140c", "#33231a", "#7a5c40"
_INK, _FAINT, _GOLD = "#fff3d6", "#ab9678", "#ffc94d"
_MEDALS = (_GOLD, "#d5dbe0", "#e0955a")


@dataclass(frozen=True)
class RankingRow:
    place: int
    name: str
    figures: tuple[str, ...]
    out: bool = False
    own: bool = False
    """It is the reader's row."""


@dataclass(frozen=True)
class Ranking:
    title: str
    headings: tuple[str, ...]
    """One for each of a row's figures."""
    rows: tuple[RankingRow, ...]


@dataclass(frozen=True)
class BracketLine:
    name: str
    score: str = ""
    won: bool = False
    lost: bool = False


@dataclass(frozen=True)
class Bracket:
    title: str
    rounds: tuple[str, ...]
    columns: tuple[tuple[BracketLine, ...], ...]
    """Up to three rounds, with two lines for each match."""


@dataclass(frozen=True)
class Podium:
    title: str
    places: tuple[tuple[str, ...], ...]
    """The names in first, second and third place. A place may be shared or empty."""


def render_tournament(drawing: Ranking | Bracket | Podium) -> bytes:
    if isinstance(drawing, Ranking):
        return encode(_ranking(drawing))
    return encode(_bracket(drawing) if isinstance(drawing, Bracket) else _podium(drawing))


def _sheet(title: str, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (_WIDTH, height), _PAPER)
    heading = lettering.line(title, 54, _WIDTH - 2 * _MARGIN, smallest=_LETTER)
    heading.put(image, Spot(_WIDTH // 2, _TITLE // 2 + 6), _GOLD)
    return image, ImageDraw.Draw(image)


def _ranking(ranking: Ranking) -> Image.Image:
    image, pen = _sheet(ranking.title, _TITLE + _ROW * (len(ranking.rows) + 1) + _MARGIN)
    pitch, names_at = 130, 140
    centres = [_WIDTH - 85 - pitch * n for n in reversed(range(len(ranking.headings)))]
    for x, heading in zip(centres, ranking.headings, strict=True):
        lettering.line(heading, 38, pitch - 6).put(image, Spot(x, _TITLE + _ROW // 2), _FAINT)
    for number, row in enumerate(ranking.rows, start=1):
        top = _TITLE + number * _ROW
        y, ink = top + _ROW // 2, _FAINT if row.out else _INK
        fill, outline = _STRIPE if number % 2 else None, _GOLD if row.own else None
        if fill or outline:
            pen.rounded_rectangle((12, top, _WIDTH - 12, top + _ROW - 1), 12, fill, outline, 4)
        lettering.number(row.place, _LETTER).put(image, Spot(72, y), ink if row.out else _GOLD)
        name = lettering.line(row.name, _LETTER, centres[0] - 50 - names_at, smallest=38)
        name.put_from(image, Spot(names_at, y), ink)
        for x, figure in zip(centres, row.figures, strict=True):
            lettering.line(figure, _LETTER, pitch).put(image, Spot(x, y), ink)
    return image


def _bracket(bracket: Bracket) -> Image.Image:
    line, gap, top = 58, 24, _TITLE + 60
    height = len(bracket.columns[0]) * (line + 9)
    image, pen = _sheet(bracket.title, top + height + _MARGIN)
    width = (_WIDTH - 24 + gap) // len(bracket.columns) - gap
    for number, (heading, column) in enumerate(zip(bracket.rounds, bracket.columns, strict=True)):
        left, pitch = 12 + number * (width + gap), 2 * height // len(column)
        lettering.line(heading, 38, width).put(image, Spot(left + width // 2, top - 32), _FAINT)
        for match in range(len(column) // 2):
            middle = top + match * pitch + pitch // 2
            if number:
                fork, reach = left - gap // 2, pitch // 4
                ends = [
                    (left - gap, middle - reach),
                    (fork, middle - reach),
                    (fork, middle + reach),
                ]
                pen.line([*ends, (left - gap, middle + reach)], _RULE, 4)
                pen.line([(fork, middle), (left, middle)], _RULE, 4)
            pen.rounded_rectangle((left, middle - line, left + width, middle + line), 12, _STRIPE)
            pen.line([(left + 10, middle), (left + width - 10, middle)], _PAPER, 3)
            for each, y in zip(
                column[2 * match :], (middle - line // 2, middle + line // 2), strict=False
            ):
                ink = _GOLD if each.won else _FAINT if each.lost else _INK
                room = width - 20 - 26 * len(each.score)
                name = lettering.line(each.name, 40, room, smallest=34)
                name.put_from(image, Spot(left + 10, y), ink)
                score = lettering.line(each.score, 38, 60)
                score.put_from(image, Spot(left + width - 8 - score.width, y), ink)
    return image


def _podium(podium: Podium) -> Image.Image:
    floor, width = 760, 340
    image, pen = _sheet(podium.title, floor + _MARGIN)
    for place, (names, left, height) in enumerate(
        zip(podium.places, (370, 20, 720), (330, 240, 170), strict=True)
    ):
        if not names:
            continue
        top, centre = floor - height, left + width // 2
        pen.rounded_rectangle((left, top, left + width, floor), 18, _MEDALS[place])
        lettering.number(place + 1, 130).put(image, Spot(centre, top + height // 2), _PAPER)
        rows = _name_rows(names)
        for above, row in enumerate(reversed(rows)):
            name = lettering.line(row, 52, width, smallest=38)
            name.put(image, Spot(centre, top - 48 - 62 * above), _INK)
    return image


def _name_rows(names: tuple[str, ...]) -> list[str]:
    """One name on two rows, or up to four names on a row each."""
    if len(names) == 1:
        return names[0].split(maxsplit=1)
    return [*names[:3], f"+{len(names) - 3}"] if len(names) > 4 else [*names]
