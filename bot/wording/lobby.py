"""The lobby in words, and the labels of the buttons that start a match."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.history.player_stats import hidden_among
from bot.locales import Translator
from bot.matches.lobby import listing, seek_alerts
from bot.matches.lobby.invites import Invite
from bot.matches.lobby.listing import Challenge
from bot.matches.lobby.match_setup import Setup
from bot.storage import Transaction
from bot.text import lines
from bot.users import Player
from bot.wording.terms import match_title, variant_label
from rules import Tempo, Terms

_SIGNS = {Tempo.RELAXED: "", Tempo.TOURNAMENT: " ⏱", Tempo.BLITZ: " ⚡"}


def tempo_label(tr: Translator, tempo: Tempo) -> str:
    labels = {
        Tempo.RELAXED: tr("No hurry"),
        Tempo.TOURNAMENT: tr("With a clock"),
        Tempo.BLITZ: tr("Blitz"),
    }
    return labels[tempo]


def setup_label(tr: Translator, setup: Setup) -> str:
    """All that a button starts: the game, the length and the clock."""
    return f"{game_label(tr, setup)} · {_clock(tr, setup)}"


def short_label(tr: Translator, setup: Setup) -> str:
    """The same in the room that a name leaves on a button."""
    return game_label(tr, setup) + _SIGNS[_tempo(setup)]


def game_label(tr: Translator, setup: Setup) -> str:
    game = variant_label(tr, setup.variant)
    if setup.length == 1:
        return f"{game}, {tr('1 game')}"
    return f"{game} {tr('to {length}', length=setup.length)}"


def terms_text(tr: Translator, setup: Setup, terms: Terms, *, rated: bool) -> str:
    cube = "" if terms.one_game else tr("with the cube") if terms.cube else tr("no cube")
    parts = match_title(tr, terms), _clock(tr, setup), cube, "" if rated else tr("unrated")
    return " · ".join(filter(None, parts))


def challenge_text(tr: Translator, offer: Challenge) -> str:
    return terms_text(tr, offer.setup, offer.terms, rated=offer.rated)


def own_text(tr: Translator, offer: Invite, zone: ZoneInfo) -> str:
    """One of the reader's own searches or challenges."""
    terms = terms_text(tr, offer.setup, offer.terms, rated=offer.setup.rated)
    if offer.aim:
        return lines(
            tr("Challenge sent. Waiting for {name} to answer.", name=offer.aim.name), terms
        )
    until = f"{offer.expires_at.astimezone(zone):%H:%M}"
    if offer.terms.control.timed:
        return lines(tr("🔎 Looking for an opponent until {time}.", time=until), terms)
    return lines(tr("🔎 Looking for an opponent for a day."), terms)


def nobody_came_text(tr: Translator, offer: Invite) -> str:
    if offer.aim:
        return tr("Your challenge has had no answer from {name}.", name=offer.aim.name)
    return tr("Nobody came this time. Try again, or invite a friend.")


def shown_text(tr: Translator, *, watched: bool) -> str:
    """What a player agrees to by using the lobby."""
    watching = tr("A game with a clock that begins here can be watched.")
    return " ".join([tr("Other players will see your search."), *[watching] * watched])


def here_text(tr: Translator, until: datetime, zone: ZoneInfo) -> str:
    time = f"{until.astimezone(zone):%H:%M}"
    return tr("🙋 You are shown as free until {time}, and anyone can ask you.", time=time)


def alerts_text(tr: Translator) -> str:
    return tr.plural(
        "Be told when someone looks for an opponent, in your hours and at most {n} time a day.",
        "Be told when someone looks for an opponent, in your hours and at most {n} times a day.",
        seek_alerts.MOST_A_DAY,
    )


async def host_name(tx: Transaction, tr: Translator, offer: Invite) -> str:
    """Word of a search goes to people who have not come looking, so it leaves out a guest's own
    words. A challenge from outside the lobby is between two who have played."""
    host = await tx.load_or_new(Player, offer.host or 0)
    hidden = offer.in_lobby and bool(await hidden_among(tx, [host]))
    return listing.shown_name(tr, host, hidden=hidden, in_group=offer.aim is None)


def _tempo(setup: Setup) -> Tempo:
    """A game that has only one clock is simply played with a clock."""
    return setup.tempo if len(setup.variant.rules.tempos) > 1 else Tempo.TOURNAMENT


def _clock(tr: Translator, setup: Setup) -> str:
    return tempo_label(tr, _tempo(setup)).lower()
