"""Everything that the features plug into the machinery."""

from functools import cache

from aiogram import Dispatcher
from aiogram.types import Update

import rendering
from bot.chat.pictures import Picture
from bot.club import handlers as club
from bot.club import schedule_changes
from bot.club.club_record import supply_club
from bot.club.newcomers import handlers as newcomers
from bot.club.notify import (
    announcements,
    broadcast,
    group_posts,
    letter_reports,
    reminders,
    scheduler,
)
from bot.club.organiser import club_handlers
from bot.club.organiser import handlers as organiser
from bot.club.presses import sign_up_line
from bot.computer import (
    analysis,
    hints,
    opponent,
    review_delivery,
    review_jobs,
)
from bot.computer import handlers as computer
from bot.engine_jobs.jobs import Job, Planner
from bot.history import handlers as history
from bot.home import erasure, profile_jobs
from bot.home import handlers as home
from bot.learn import daily, puzzles, solving, topics
from bot.learn import handlers as learn
from bot.locales import Language, Translator
from bot.matches import adjournment, fresh_dice, referee
from bot.play import board_delivery
from bot.play import handlers as play
from bot.play.group_results import GroupResultItem
from bot.play.lobby import invite_delivery, matchmaking
from bot.play.notice_delivery import NoticeItem
from bot.telegram.messages import (
    Attachment,
    ContactRequest,
    KeyboardEdit,
    PhotoMessage,
    Removal,
    TextMessage,
)
from bot.telegram.outbox_items import OutboxItem
from bot.tournaments import handlers as tournaments
from bot.tournaments import timer
from bot.tournaments.organiser import handlers as tournament_organiser
from bot.tournaments.presses import tournament_line
from bot.tournaments.standings_message import StandingsItem

OUTBOX_ITEMS: list[type[OutboxItem]] = [
    TextMessage,
    Attachment,
    Picture,
    Removal,
    KeyboardEdit,
    PhotoMessage,
    ContactRequest,
    profile_jobs.ProfileCall,
    invite_delivery.InviteItem,
    board_delivery.BoardItem,
    NoticeItem,
    GroupResultItem,
    review_delivery.ReviewItem,
    solving.PuzzleItem,
    reminders.Reminder,
    announcements.AnnouncementItem,
    group_posts.PostEdit,
    StandingsItem,
]
TIMERS = [
    invite_delivery.EXPIRY,
    matchmaking.PAIRING,
    referee.DEADLINE,
    board_delivery.REDRAW,
    adjournment.RESTORED,
    fresh_dice.ANNOUNCE,
    erasure.AGAIN,
    scheduler.WATCH,
    broadcast.STEP,
    group_posts.REFRESH,
    letter_reports.REPORT,
    schedule_changes.EXTEND,
    daily.MORNING,
    timer.CHECK,
    profile_jobs.REFRESH,
]

PLANNERS: dict[Job, Planner] = {
    Job.MOVE: opponent.plan_turn,
    Job.HINT: hints.plan_hint,
    Job.QUESTION: analysis.plan_answer,
    Job.PUZZLE: puzzles.plan_puzzle,
    Job.REVIEW: review_jobs.plan_slice,
}


@cache
def dispatcher() -> Dispatcher:
    """The routers of all features. There is one for the process, as a router has one parent."""
    root = Dispatcher(disable_fsm=True)
    for observer in (root.message, root.callback_query):
        observer.middleware(supply_club)
    root.include_routers(
        computer.router,
        play.router,
        history.router,
        tournaments.router,
        tournament_organiser.router,
        club.router,
        organiser.router,
        club_handlers.open_router,
        club_handlers.router,
        newcomers.router,
        learn.router,
        home.router,
    )
    return root


def warm_up() -> None:
    """Build what is made on first use, which would otherwise hold up everyone at that moment."""
    rendering.warm_up()
    Update.model_validate({"update_id": 0})
    Translator(Language.RUSSIAN)
    topics.look_up("?")


def line_of(button_data: str) -> str | None:
    """The line that a press waits in, if it competes with other people's for one record."""
    return sign_up_line(button_data) or tournament_line(button_data)
