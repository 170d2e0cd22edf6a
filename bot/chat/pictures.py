"""Pictures other than a live board: a position from a replay or a lesson, a chart, standings."""

import asyncio
from typing import TypeAlias

from aiogram.types import BufferedInputFile

from bot.chat.visit import Visit
from bot.storage import Transaction
from bot.telegram.messages import photo_call, send_text
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus
from rendering import (
    Bracket,
    ChancesGraph,
    Chart,
    EventCard,
    Podium,
    QrCode,
    Ranking,
    Scene,
    render,
    render_card,
    render_chart,
    render_graph,
    render_qr_code,
    render_tournament,
)

Drawing: TypeAlias = Scene | Chart | Ranking | Bracket | Podium | EventCard | ChancesGraph | QrCode


async def draw(drawing: Drawing) -> BufferedInputFile:
    """The JPEG to upload. A board takes less time than handing it to a thread would."""
    if isinstance(drawing, Scene):
        return BufferedInputFile(render(drawing), "board.jpg")
    if isinstance(drawing, Chart):
        return BufferedInputFile(await asyncio.to_thread(render_chart, drawing), "chart.jpg")
    if isinstance(drawing, ChancesGraph):
        return BufferedInputFile(await asyncio.to_thread(render_graph, drawing), "graph.jpg")
    if isinstance(drawing, QrCode):
        return BufferedInputFile(await asyncio.to_thread(render_qr_code, drawing), "code.png")
    if isinstance(drawing, EventCard):
        return BufferedInputFile(await asyncio.to_thread(render_card, drawing), "card.jpg")
    return BufferedInputFile(await asyncio.to_thread(render_tournament, drawing), "tournament.jpg")


class Picture(OutboxItem):
    kind = "picture"

    drawing: Drawing
    screen: Screen
    replacing: int | None = None

    @property
    def subject(self) -> str:
        return str(self.replacing or self.stamp)

    async def prepare(self, tx: Transaction) -> PreparedCall:
        call = photo_call(self.place, await draw(self.drawing), self.screen, self.replacing)
        return PreparedCall(call, self._settle)

    async def _settle(self, tx: Transaction, result: SendResult) -> None:
        if result.status is SendStatus.GONE and self.replacing:
            Picture(place=self.place, drawing=self.drawing, screen=self.screen).post(tx)
        elif result.status is SendStatus.NO_PHOTOS:
            send_text(tx, self.place, self.screen)


def show_picture(visit: Visit, drawing: Drawing, screen: Screen, *, anew: bool = False) -> None:
    """Replace the picture that was pressed, or else send a new one."""
    replacing = None if anew else visit.pressed_photo
    screen = visit.adapted(screen)
    Picture(place=visit.place, drawing=drawing, screen=screen, replacing=replacing).post(visit.tx)
