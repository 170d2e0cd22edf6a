"""/privacy and /forget."""

from aiogram.filters.callback_data import CallbackData

from bot.chat import prompts
from bot.chat.navigation import Go, Page, menu_button
from bot.chat.visit import Visit
from bot.club.organiser import team
from bot.history import player_stats
from bot.home import erasure
from bot.locales import Translator
from bot.matches import seating
from bot.storage.revocations import Revoked
from bot.telegram.double_taps import irreversible
from bot.telegram.screens import Screen, button, keyboard, option
from bot.text import paragraphs
from bot.tournaments.erasure import show_names_anew

_ASKED = "forget"


class Listed(CallbackData, prefix="listed"):
    on: bool


class Forget(CallbackData, prefix="forget"):
    """The button that confirms erasure. It works only right after the question was asked."""


irreversible(Forget)


async def show_privacy(visit: Visit, listed: bool | None = None) -> None:
    tr, hidden = visit.tr, False
    if listed is not None or visit.player.handle:
        stats = await player_stats.stats_of(visit.tx, visit.player)
        hidden = stats.hidden = stats.hidden if listed is None else not listed
        player_stats.publish(visit.tx, stats)
    if listed is not None:
        await show_names_anew(visit.tx, visit.player.id)
    text = tr(
        "<b>What I store about you</b>\n"
        "• Your Telegram id, name, username, language, time zone, settings and progress in "
        "lessons and puzzles.\n"
        "• Your matches with their moves and dice phrases, your ratings, the groups where you "
        "play, and whom you have met or muted.\n"
        "• Your error rates and unsolved blunders; match files that you send, for 30 days.\n"
        "• The tournaments that you play in, with your name, results and whether you have paid.\n"
        "• Your invites, for 30 days; your tournament sign-ups, for 90; your choice of "
        "reminders.\n"
        "• Your booking of a first lesson, your unanswered question to the organisers, and your "
        "phone number if you have shared it, for 180 days. Only organisers see these.\n\n"
        "I keep no other messages. Other players see your name and rating, and organisers see who "
        "has signed up. It is all on the club's own server."
    )
    hiding = tr("<b>Hide me</b> takes your name out of /top, tournament tables and public pages.")
    text = paragraphs(text, hiding, _retention_text(tr, visit.settings.backups))
    labels = {True: tr("Show me in /top"), False: tr("Hide me")}
    choice = [option(label, Listed(on=on), on != hidden) for on, label in labels.items()]
    erase = button(tr("🗑 Erase my data"), Go(page=Page.FORGET))
    visit.show(Screen(text, keyboard(choice, [erase], [menu_button(tr)])))


def _retention_text(tr: Translator, backups: int) -> str:
    nightly = tr.plural(
        "The nightly backups keep it for about {n} day more.",
        "The nightly backups keep it for about {n} days more.",
        backups,
    )
    sentences = (
        tr("What you erase is off the live data's disk within a minute."),
        nightly if backups else "",
        tr(
            "Copies made by hand, and backups from before the data was last lost or restored, "
            "stay until the server's owner deletes them. I keep a hash of your id, so that "
            "restoring one here does not bring you back."
        ),
    )
    return " ".join(filter(None, sentences))


async def ask_to_forget(visit: Visit) -> None:
    tr, live = visit.tr, len(await seating.tables_of(visit.tx, visit.player.id))
    await team.require_another(visit, visit.player.id)
    prompts.ask(visit.tx, visit.player.id, _ASKED)
    text = paragraphs(
        tr(
            "<b>Erase all your data?</b> Your ratings, history, settings, sign-ups, phone number "
            "and reminders will be gone for good. Matches and tournaments keep your results and "
            "any dice phrase, without your name. Messages already sent stay in their chats."
        ),
        tr("Unfinished matches that will be resigned: {n}.", n=live) if live else "",
    )
    visit.show(
        Screen(text, keyboard([button(tr("Confirm"), Forget(), "danger")], [menu_button(tr)]))
    )


async def forget(visit: Visit) -> None:
    tx, player = visit.tx, visit.player
    if not (visit.prompt and visit.prompt.topic == _ASKED):
        raise visit.stale_button()
    if player.organiser:
        await team.require_another(visit, player.id)
        await team.remove(visit, player)
    await erasure.erase(tx, player)
    Revoked.ACCOUNT.note(tx, player.id)
    visit.playing = False
    visit.show(Screen(visit.tr("Your data is erased. /start begins afresh.")))
