"""All that the features plug into the machinery. Importing a feature registers nothing."""

from functools import partial

from aiogram import Bot
from aiogram.types import Update

import rendering
from bot import erasure
from bot.chat import Routes, kept_messages, late_messages, sent_files
from bot.chat.club import handlers as club
from bot.chat.club import notice_delivery as club_notices
from bot.chat.club.newcomers import handlers as newcomers
from bot.chat.club.notify import (
    announcements,
    delivery_reports,
    digests,
    group_posts,
    list_posts,
    reminders,
)
from bot.chat.club.organiser import announcing, import_presses
from bot.chat.club.organiser import handlers as organiser
from bot.chat.club.presses import sign_up_line
from bot.chat.coach import analysis_delivery, file_messages, review_delivery
from bot.chat.coach import handlers as coach
from bot.chat.history import handlers as history
from bot.chat.home import handlers as home
from bot.chat.home import privacy, profile_jobs
from bot.chat.learn import handlers as learn
from bot.chat.learn import solving, typed_answers
from bot.chat.pictures import Picture
from bot.chat.play import board_delivery, set_phrases, table_listener
from bot.chat.play import handlers as play
from bot.chat.play.group_results import GroupResultItem
from bot.chat.play.lobby import group_lobby, invite_delivery
from bot.chat.play.lobby import seek_alerts as alert_messages
from bot.chat.play.notice_delivery import NoticeItem
from bot.chat.tournaments import handlers as tournaments
from bot.chat.tournaments import news_delivery, standings_message
from bot.chat.tournaments.organiser import handlers as running
from bot.chat.tournaments.presses import tournament_line
from bot.chat.tournaments.standings_message import StandingsItem
from bot.club import mailings, reminder_schedule, schedule_changes, subscriptions
from bot.club.importing import uploads
from bot.club.notices import Announced, ClubNotice, ReminderDue
from bot.coach import analysis, hints, match_files, opponent, review_jobs
from bot.coach.reviews import ReviewChanged
from bot.history import dice_counts
from bot.joining import GuestJoined
from bot.learn import daily, puzzles, topics
from bot.locales import Language, Translator
from bot.matches import adjournment, deadline_timer, fresh_dice
from bot.matches.lobby import invites, listing, players_here, searching, seek_alerts
from bot.matches.lobby.changes import LobbyChanged
from bot.matches.lobby.inviting import ChallengeDeclined
from bot.matches.set_phrases import PhraseSaid
from bot.matches.table import ARENA
from bot.matches.table_events import AttentionNeeded, MatchEnded, MatchOpened, TableEvent
from bot.ops import nightly_backups, revocation_file
from bot.settings import Settings
from bot.storage import disk_purge, revocations
from bot.storage.clock_steps import DueWorkMissed
from bot.storage.jobs import Job, Planner
from bot.storage.outages import OutageOver
from bot.storage.store import Listener, Store
from bot.telegram.messages import (
    Album,
    Attachment,
    ContactRequest,
    KeyboardEdit,
    PhotoMessage,
    Removal,
    TextMessage,
)
from bot.telegram.outbox_items import OutboxItem
from bot.tournaments import arena, digest, news, online_matches, series, timer
from bot.users import Notice
from bot.users.sent_files import FileRefused, MatchSent
from bot.web import tournament_page
from bot.web.notices import delivery as site_notices
from bot.web.notices import inbox, push
from bot.web.pages import (
    account,
    calendars,
    clock,
    entry_link,
    event,
    front,
    invite,
    lobby,
    match_file,
    matches,
    new_match,
    newcomer,
    posters,
    rules,
    sign_in,
)
from bot.web.pages.desk import entrant, more, players, printing, rounds, tables
from bot.web.pages.organiser import enquiries, entrants, event_form
from bot.web.pages.study import editor, hub, lessons, review
from bot.web.pages.study import puzzles as puzzle_pages

OUTBOX_ITEMS: list[type[OutboxItem]] = [
    TextMessage,
    late_messages.PassingMessage,
    late_messages.EnquiryMessage,
    late_messages.TournamentMessage,
    Attachment,
    Picture,
    Removal,
    KeyboardEdit,
    PhotoMessage,
    Album,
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
    list_posts.ListEdit,
    StandingsItem,
    group_lobby.LobbyItem,
    alert_messages.SeekAlertItem,
    digests.DigestItem,
]
TIMERS = [
    invites.EXPIRY,
    searching.PAIRING,
    players_here.EXPIRY,
    seek_alerts.SEND,
    digest.SEND,
    deadline_timer.DEADLINE,
    board_delivery.REDRAW,
    adjournment.RESTORED,
    fresh_dice.ANNOUNCE,
    erasure.AGAIN,
    erasure.IDLE,
    revocations.EXPIRY,
    reminder_schedule.WATCH,
    mailings.STEP,
    group_posts.REFRESH,
    list_posts.REFRESH,
    announcing.PREVIEW,
    delivery_reports.REPORT,
    schedule_changes.EXTEND,
    daily.MORNING,
    timer.CHECK,
    profile_jobs.REFRESH,
]

JOBS: dict[Job, Planner] = {
    Job.MOVE: opponent.plan_turn,
    Job.HINT: hints.plan_hint,
    Job.QUESTION: analysis.plan_answer,
    Job.PUZZLE: puzzles.plan_puzzle,
    Job.REVIEW: review_jobs.plan_slice,
    Job.MATCH_UPLOAD: match_files.plan_upload,
    Job.DICE: dice_counts.plan_count,
    Job.BACKUP: nightly_backups.plan_backup,
    Job.REVOCATIONS: revocation_file.plan_copy,
    Job.PURGE: disk_purge.plan,
    Job.PUSH: push.plan,
}

LISTENERS: list[tuple[type, Listener]] = [
    # Events.
    (TableEvent, table_listener.follow),
    (invites.InviteChanged, invite_delivery.refresh_cards),
    (MatchOpened, listing.follow_table),
    (MatchEnded, listing.follow_table),
    (LobbyChanged, group_lobby.refresh),
    (subscriptions.GroupDropped, group_lobby.remove),
    (ReviewChanged, review_delivery.refresh_cards),
    (news.News, news_delivery.post_in_groups),
    (news.StandingsChanged, standings_message.refresh),
    (news.TournamentDropped, standings_message.remove),
    (news.NameErased, kept_messages.forget_texts),
    (schedule_changes.DatesAdded, series.inherit),
    (erasure.PersonErased, privacy.erase_records),
    (erasure.PersonErased, inbox.erase),
    (GuestJoined, inbox.hand_over),
    (MatchOpened, site_notices.follow_table),
    (MatchEnded, site_notices.follow_table),
    (invites.InviteChanged, site_notices.follow_invite),
    (MatchSent, match_files.take_over),
    (OutageOver, deadline_timer.recheck_tables),
    (DueWorkMissed, reminder_schedule.mail_again),
    # Notices, as the chat delivers them.
    (AttentionNeeded, table_listener.call_attention),
    (PhraseSaid, set_phrases.deliver),
    (invites.NobodyCame, invite_delivery.deliver_expiry),
    (ChallengeDeclined, invite_delivery.deliver_refusal),
    (seek_alerts.OpponentWanted, alert_messages.deliver),
    (digest.DigestDue, digests.deliver),
    (analysis.PositionAnalysed, analysis_delivery.deliver),
    (puzzles.PuzzleRequest, solving.deliver),
    (FileRefused, sent_files.deliver_refusal),
    (match_files.NoMatchFound, file_messages.deliver_no_match),
    (uploads.FileRead, import_presses.deliver),
    (ClubNotice, club_notices.deliver),
    (ReminderDue, reminders.deliver),
    (Announced, announcements.deliver),
    (news.PersonalNews, news_delivery.deliver),
    # Notices, as the site delivers them.
    (Notice, site_notices.deliver),
]

OWNERS: dict[str, Listener] = {
    online_matches.OWNER: online_matches.match_ended,
    ARENA: arena.game_ended,
}

SITE_PAGES = [
    front.add_pages,
    new_match.add_pages,
    invite.add_pages,
    lobby.add_pages,
    matches.add_pages,
    match_file.add_pages,
    event.add_pages,
    newcomer.add_pages,
    calendars.add_pages,
    posters.add_pages,
    rules.add_pages,
    account.add_pages,
    sign_in.add_pages,
    enquiries.add_pages,
    event_form.add_pages,
    entrants.add_pages,
    tournament_page.add_pages,
    entry_link.add_pages,
    clock.add_pages,
    *(study.add_pages for study in (hub, lessons, puzzle_pages, review, editor)),
    *(desk.add_pages for desk in (rounds, tables, players, entrant, more, printing)),
]


def wire(store: Store, settings: Settings) -> Store:
    store.settings, store.listeners, store.owners = settings, LISTENERS, OWNERS
    return store


def chat_routes() -> Routes:
    routes = Routes()
    games = coach, typed_answers, play, history, tournaments, running
    for each in (*games, club, organiser, newcomers, learn, home):
        each.add_routes(routes)
    return routes


def jobs_that_need_telegram(bot: Bot, settings: Settings) -> dict[Job, Planner]:
    fetch = partial(sent_files.fetch_file, bot, settings)
    return {
        Job.SCHEDULE_FILE: partial(uploads.plan_reading, fetch),
        Job.MATCH_FILE: partial(match_files.plan_reading, fetch),
        Job.PROFILE: partial(profile_jobs.plan_calls, bot),
    }


def warm_up() -> None:
    """Build what is made on first use, which would otherwise hold up everyone at that moment."""
    rendering.warm_up()
    Update.model_validate({"update_id": 0})
    Translator(Language.RUSSIAN)
    topics.look_up("?")


def line_of(button_data: str) -> str | None:
    """The line that a press waits in, if it competes with other people's for one record."""
    return sign_up_line(button_data) or tournament_line(button_data)
