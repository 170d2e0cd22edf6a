"""The commands and buttons of the computer and its reviews."""

from bot.chat import Page, Routes
from bot.chat.coach import computer_screen, error_rates, review_screens
from bot.chat.coach.review_summary import SummaryPress
from bot.chat.history.presses import ReviewPress, TurnPress
from bot.coach import analysis, match_files, pasted_ids
from bot.links import REVIEW_LINK


def add_routes(on: Routes) -> None:
    on.page(Page.COMPUTER, computer_screen.show_setup, "computer")
    on.press(computer_screen.ComputerPress, computer_screen.press_setup)
    on.press(computer_screen.UntimedPress, computer_screen.press_setup)
    on.press(ReviewPress, review_screens.press_review, anywhere=True)
    on.press(SummaryPress, lambda v, press: review_screens.open_review(v, press.id, in_place=True))
    on.press(TurnPress, review_screens.show_turn)
    on.link(REVIEW_LINK, review_screens.open_review)
    on.page(Page.ERROR_RATES, error_rates.show_chart)
    on.update(lambda v: v.file_of_type(".mat", *match_files.OTHER_FORMATS), match_files.receive)
    on.update(
        lambda visit: pasted_ids.PASTED.search(visit.text) if visit.place.private else None,
        lambda visit, found: analysis.ask(visit, visit.text, found[0]),
    )
