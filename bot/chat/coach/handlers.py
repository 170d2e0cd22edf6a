"""The commands and buttons of the computer and its reviews."""

from bot.chat import Page, Routes, Visit
from bot.chat.coach import computer_screen, error_rates, file_messages, review_screens
from bot.chat.coach.review_summary import SidePress, SummaryPress
from bot.chat.history.presses import ReviewPress, TurnPress
from bot.coach import analysis, match_files, pasted_ids
from bot.coach.reviewed_match import SentMatch
from bot.links import REVIEW_LINK


def add_routes(on: Routes) -> None:
    on.page(Page.COMPUTER, computer_screen.show_setup, "computer")
    on.press(computer_screen.ComputerPress, computer_screen.press_setup)
    on.press(computer_screen.UntimedPress, computer_screen.press_setup)
    on.press(ReviewPress, review_screens.press_review, anywhere=True)
    on.press(SummaryPress, lambda v, press: review_screens.open_review(v, press.id, in_place=True))
    on.press(SidePress, _claim_side)
    on.press(TurnPress, review_screens.show_turn)
    on.link(REVIEW_LINK, review_screens.open_review)
    on.page(Page.ERROR_RATES, error_rates.show_chart)
    on.update(file_messages.possible_match, file_messages.receive)
    on.update(
        lambda visit: pasted_ids.PASTED.search(visit.text) if visit.place.private else None,
        lambda visit, found: analysis.ask(visit, visit.text, found[0]),
    )


async def _claim_side(visit: Visit, press: SidePress) -> None:
    await match_files.claim_side(visit, press.id, press.seat)
    if await visit.tx.load(SentMatch, press.id):
        await review_screens.open_review(visit, press.id, in_place=True)
    else:
        visit.toast = visit.tr("That match no longer counts for your error rate.")
