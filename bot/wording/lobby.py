"""The lobby in words, and the labels of the buttons that start a match."""

from bot.history.player_stats import hidden_among
from bot.locales import Translator
from bot.matches.lobby import listing, seek_alerts
from bot.matches.lobby.invites import Invite
from bot.matches.lobby.listing import Challenge
from bot.matches.lobby.match_setup import Setup
from bot.matches.lobby.players_here import STAY
from bot.storage import Transaction
from bot.users import Player
from bot.wording.terms import match_title, span_text, variant_label
from rules import Tempo, Terms

_SIGNS = {Tempo.RELAXED: "", Tempo.TOURNAMENT: " ⏱", Tempo.BLITZ: " ⚡"}


def tempo_label(tr: Translator, tempo: Tempo) -> str:
    labels = {
        Tempo.RELAXED: tr("No hurry"),
        Tempo.TOURNAMENT: tr("With a clock"),
        Tempo.BLITZ: tr("Blitz"),
    }
    return labels[tempo]


def setup_label(tr: Translator, setup: Setup, delay: int) -> str:
    """All that a button starts: the game, the length and the clock."""
    terms = setup.terms(delay)
    return f"{match_title(tr, terms)} · {_clock(tr, setup)}"


def short_label(tr: Translator, setup: Setup) -> str:
    """The same in the room that a name leaves on a button."""
    length = tr("1 game") if setup.length == 1 else tr("to {length}", length=setup.length)
    return f"{variant_label(tr, setup.variant)}, {length}{_SIGNS[setup.played_tempo]}"


def terms_text(tr: Translator, setup: Setup, terms: Terms, *, rated: bool) -> str:
    cube = "" if terms.one_game else tr("with the cube") if terms.cube else tr("no cube")
    parts = match_title(tr, terms), _clock(tr, setup), cube, "" if rated else tr("unrated")
    return " · ".join(filter(None, parts))


def challenge_text(tr: Translator, offer: Challenge) -> str:
    return terms_text(tr, offer.setup, offer.terms, rated=offer.rated)


def shown_text(tr: Translator, *, watched: bool) -> str:
    """What a player agrees to by using the lobby."""
    shown = tr("A search is shown here and in the club's chat.")
    return f"{shown} " + tr("A game with a clock that begins here can be watched.") * watched


def here_text(tr: Translator) -> str:
    return tr("You are shown as free for {time}, and anyone can ask you.", time=span_text(tr, STAY))


def alerts_text(tr: Translator) -> str:
    return tr.plural(
        "Be told when someone looks for your game: in your hours, and at most {n} time a day.",
        "Be told when someone looks for your game: in your hours, and at most {n} times a day.",
        seek_alerts.MOST_A_DAY,
    )


async def seeker_name(tx: Transaction, tr: Translator, wait: Invite) -> str:
    """It goes to people who have not come looking, so a guest's own words are left out."""
    host = await tx.load_or_new(Player, wait.owner)
    return listing.shown_name(tr, host, hidden=bool(await hidden_among(tx, [host])), in_group=True)


def _clock(tr: Translator, setup: Setup) -> str:
    """A game that has only one clock does not name it."""
    only = len(setup.variant.rules.tempos) == 1
    return tempo_label(tr, Tempo.TOURNAMENT if only else setup.tempo).lower()
