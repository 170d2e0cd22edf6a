"""A workbook's merged cells, whose value is stored only in the first of them."""

from io import BytesIO
from typing import TypeAlias
from xml.etree import ElementTree
from zipfile import ZipFile

Merged: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""The row and the column of the first cell, and of the last."""

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill_down(rows: list[list[str]], ranges: list[Merged]) -> None:
    """Repeat each merged value in the rows below. A row with nothing of its own stays empty."""
    filled = [any(row) for row in rows]
    for (top, column), (bottom, _) in ranges:
        for number in range(top + 1, min(bottom + 1, len(rows))):
            if filled[number] and column < len(rows[number]):
                rows[number][column] = rows[top][column]


def merged_in_ods(raw: bytes) -> dict[str, list[Merged]]:
    """The ranges of each sheet, by its name. The library gives them only for Excel's formats."""
    content = ElementTree.fromstring(ZipFile(BytesIO(raw)).read("content.xml"))
    found: dict[str, list[Merged]] = {}
    for table in content.iter(f"{_TABLE}table"):
        ranges, top = found.setdefault(table.get(f"{_TABLE}name", ""), []), 0
        for row in table.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in row:
                if (spanned := _count(cell, "rows-spanned")) > 1:
                    ranges.append(((top, column), (top + spanned - 1, column)))
                column += _count(cell, "columns-repeated")
            top += _count(row, "rows-repeated")
    return found


def _count(element: ElementTree.Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
