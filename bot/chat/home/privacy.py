"""/privacy and /forget."""

from bot import erasure
from bot.chat import Page, menu_button
from bot.chat.club.organiser.announcing import UnsentAnnouncement
from bot.chat.club.organiser.club_draft import ClubDraft
from bot.chat.club.organiser.draft import Draft
from bot.chat.club.organiser.manage_event import UnsentMessage
from bot.chat.club.organiser.replying import HeldReply
from bot.chat.learn.exercises import WaitingExercise
from bot.chat.play.lobby.new_match_screen import LastPlan
from bot.chat.visit import Prompt, Visit
from bot.history.rankings import own_stats
from bot.matches import seating
from bot.storage import Transaction
from bot.telegram.screens import Press, button, option
from bot.text import paragraphs
from bot.tournaments import erasure as tournament_erasure
from bot.wording.privacy import retention_text

_ASKED = "forget"


class Listed(Press, prefix="listed"):
    on: bool


class Forget(Press, prefix="forget"):
    """The button that confirms erasure. It works only right after the question was asked."""

    irreversible = True


async def show_privacy(visit: Visit, listed: bool | None = None) -> None:
    if listed is not None:
        await erasure.set_hidden(visit, not listed)
    tr, stats = visit.tr, await own_stats(visit)
    hidden = stats is not None and stats.hidden
    text = tr(
        "<b>What I store about you</b>\n"
        "• Your Telegram id, name, username, language, time zone, settings and progress in "
        "lessons and puzzles.\n"
        "• Your matches with their moves and dice phrases, your ratings, the groups where you "
        "play, and whom you have met or muted.\n"
        "• Your error rates and unsolved blunders; match files that you send, for 30 days.\n"
        "• The tournaments that you play in, with your name, results and what you have paid, "
        "and the same for any child whom you enter.\n"
        "• Your invites, for 30 days; your tournament sign-ups, for 90; your choice of "
        "reminders.\n"
        "• Your booking of a first lesson, your unanswered question to the organisers, and your "
        "phone number if you have shared it, for 180 days. Only organisers see these.\n\n"
        "I keep no other messages. Other players see your name and rating, and organisers see who "
        "has signed up. It is all on the club's own server."
    )
    hiding = tr(
        "“Hide me” takes your name out of /top, the lobby, tournament tables and public "
        "pages. Opponents still see it."
    )
    site = tr(
        "For each browser where you sign in: its kind, when it was last used and any address for "
        "its notifications. For the site: your notices for 30 days, and your last messages with "
        "the organisers for 180."
    )
    text = paragraphs(
        text,
        site * bool(visit.tx.links.origin),
        hiding,
        retention_text(tr, visit.tx.settings.backups),
    )
    labels = {True: tr("Show me in /top"), False: tr("Hide me")}
    choice = [option(label, Listed(on=on), on != hidden) for on, label in labels.items()]
    erase = Page.FORGET.button(tr("🗑 Erase my data"))
    visit.answer(text, choice, [erase], [menu_button(tr)])


async def ask_to_forget(visit: Visit) -> None:
    tr, live = visit.tr, len(await seating.tables_of(visit.tx, visit.player.id))
    await erasure.forget(visit, dry_run=True)
    visit.ask(_ASKED)
    text = paragraphs(
        tr(
            "<b>Erase all your data?</b> Your ratings, history, settings, sign-ups, phone number "
            "and reminders will be gone for good. Matches and tournaments keep your results and "
            "any dice phrase, without your name. Messages already sent stay in their chats."
        ),
        tr("Unfinished matches that will be resigned: {n}.", n=live) if live else "",
        await tournament_erasure.warning(visit.tx, tr, visit.player.id),
    )
    visit.answer(text, [button(tr("Confirm"), Forget(), "danger")], [menu_button(tr)])


async def forget(visit: Visit, _: Forget) -> None:
    if not visit.asked_about(_ASKED):
        raise visit.stale_button()
    await erasure.forget(visit)
    visit.playing = False
    visit.answer(visit.tr("Your data is erased. /start begins afresh."))


async def erase_records(tx: Transaction, erased: erasure.PersonErased) -> None:
    drafts = Draft, ClubDraft, UnsentMessage, UnsentAnnouncement, HeldReply
    for kind in (Prompt, LastPlan, WaitingExercise, *drafts):
        tx.erase(kind, erased.id)
