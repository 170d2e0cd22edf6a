"""The answer to a pasted position: its picture and the best plays."""

from dataclasses import replace

from bot.chat import Page, menu_button
from bot.chat.html import HTML
from bot.chat.pictures import Picture
from bot.coach.analysis import PositionAnalysed
from bot.locales import Translator
from bot.matches import seating
from bot.position_links import position_query
from bot.storage import Place, Transaction
from bot.telegram.messages import send_text
from bot.telegram.screens import Screen, web_app
from bot.text import lines
from bot.users import Player
from bot.wording import verdicts
from bot.wording.scenes import scene_of
from bot.wording.terms import roll_text, variant_name
from engine.verdicts import Advice
from rendering import LastPlay
from rules import Situation


async def deliver(tx: Transaction, analysed: PositionAnalysed, reader: Player) -> None:
    tr, place, situation = reader.tr, Place(reader.id), analysed.situation
    back = [Page.BOARD.button(tr("♟ Back to the board"))] * await seating.is_playing(tx, reader.id)
    if (advice := analysed.advice) is None:
        text = analysed.withheld or tr("The engine is out of order. Please try again later.")
        send_text(tx, place, Screen.of(text, back, [menu_button(tr)]))
        return
    scene = scene_of(tr, reader.preferences, situation, situation.turn)
    if advice.plays:
        best = advice.plays[0].play
        scene = replace(scene, position=best.result, last=LastPlay(situation.turn, best.steps))
    page = tx.links.on_site(f"position?{position_query(situation)}")
    on_page = [web_app(tr("👆 Open the board"), page)] if page else []
    screen = Screen.of(_answer(tr, situation, advice), on_page, back, [menu_button(tr)])
    Picture(place=place, drawing=scene, screen=screen).post(tx)


def _answer(tr: Translator, situation: Situation, advice: Advice) -> str:
    roll = f" · {roll_text(situation.roll)}" if situation.roll else ""
    return lines(
        f"<b>{variant_name(tr, situation.variant)}</b>{roll}",
        verdicts.answer(tr, HTML, situation, advice),
        tr("<i>For another game, add its name to the ID.</i>"),
    )
