"""Everything that the features plug into the machinery."""

from functools import cache

from aiogram import Dispatcher

from bot.club import bulletins, herald, mailings, organiser_handlers, planning, reminders
from bot.club import handlers as club
from bot.computer import handlers as computer
from bot.computer import helps, opponent, questions, review_screens, reviews
from bot.home import handlers as home
from bot.learn import daily, puzzles, solving
from bot.learn import handlers as learn
from bot.pictures import Picture
from bot.play import cards, deliveries, invites, moving, referee
from bot.play import handlers as play
from bot.record import handlers as record
from bot.telegram.letters import Attachment, Letter, Removal
from bot.telegram.parcels import Parcel
from bot.thinking.jobs import Job, Planner

PARCELS: list[type[Parcel]] = [
    Letter,
    Attachment,
    Picture,
    Removal,
    cards.CardParcel,
    deliveries.BoardParcel,
    deliveries.NoticeParcel,
    deliveries.ResultParcel,
    review_screens.ReviewCard,
    solving.PuzzleParcel,
    reminders.Reminder,
    bulletins.BulletinCopy,
]
TIMERS = [
    invites.EXPIRY,
    referee.DEADLINE,
    deliveries.REDRAW,
    moving.RESTORED,
    herald.WATCH,
    mailings.STEP,
    planning.EXTEND,
    daily.MORNING,
]

PLANNERS: dict[Job, Planner] = {
    Job.MOVE: opponent.plan_turn,
    Job.HINT: helps.plan_hint,
    Job.QUESTION: questions.plan_answer,
    Job.PUZZLE: puzzles.plan_puzzle,
    Job.REVIEW: reviews.plan_slice,
}


@cache
def dispatcher() -> Dispatcher:
    """It holds no state, and a router can belong to only one."""
    root = Dispatcher(disable_fsm=True)
    root.include_routers(
        computer.router,
        play.router,
        record.router,
        club.router,
        organiser_handlers.router,
        learn.router,
        home.router,
    )
    return root
