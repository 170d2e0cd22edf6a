from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from rendering import Bracket, BracketLine, Podium, Ranking, RankingRow, render_tournament

LONG = "Константинопольский Святослав Игоревич"
DRAWINGS = [
    Ranking(LONG, ("Поб.", "Пор.", "Бухг."), (RankingRow(256, LONG, ("12", "3", "+100")),) * 16),
    Bracket(LONG, ("1/8", "1/4", "1/2"), tuple((BracketLine(LONG, "25"),) * n for n in (16, 8, 4))),
    Podium(LONG, ((LONG,), (), (LONG,) * 9)),
]


@pytest.mark.parametrize("drawing", DRAWINGS, ids=lambda each: type(each).__name__)
def test_the_fullest_picture_is_not_scaled_down_by_telegram(drawing):
    jpeg = render_tournament(drawing)
    assert max(Image.open(BytesIO(jpeg)).size) <= 1280 and len(jpeg) < 100_000
    assert jpeg != render_tournament(replace(drawing, title="Кубок"))
