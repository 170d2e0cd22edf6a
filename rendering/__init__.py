"""A scene value in, JPEG bytes out."""

from rendering.cards import EventCard, render_card
from rendering.chances_graph import ChancesGraph, GraphSide, render_graph
from rendering.chart import Chart, Line, render_chart
from rendering.frame import draw, render, warm_up
from rendering.jpeg import encode
from rendering.qr_codes import QrCode, render_qr_code
from rendering.scene import Labels, LastPlay, Plate, Scene, Theme
from rendering.tournaments import (
    Bracket,
    BracketLine,
    Podium,
    Ranking,
    RankingRow,
    render_tournament,
)

__all__ = [
    "Bracket", "BracketLine", "ChancesGraph", "Chart", "EventCard", "GraphSide", "Labels",
    "LastPlay", "Line", "Plate", "Podium", "QrCode", "Ranking", "RankingRow", "Scene", "Theme",
    "draw", "encode", "render", "render_card", "render_chart", "render_graph", "render_qr_code",
    "render_tournament", "warm_up",
]  # fmt: skip
