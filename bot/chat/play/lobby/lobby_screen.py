"""/lobby: who is looking for a game, who is free, what can be watched, and the next event."""

from collections.abc import Sequence
from html import escape

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.play import my_matches
from bot.chat.play.lobby import invite_presses
from bot.chat.play.presses import (
    InviteAction,
    InvitePress,
    LobbyAction,
    LobbyPress,
    MeanwhilePress,
    PlanAction,
    PlanPress,
)
from bot.chat.play.table_listener import adapt_new_board
from bot.chat.tournaments.player_keys import join_key
from bot.chat.tournaments.screens import tournament_row
from bot.coach.computer_matches import play_meanwhile
from bot.errors import Declined
from bot.games import GAMES
from bot.links import PageKind
from bot.locales import Translator
from bot.matches.lobby import asking, inviting, listing, players_here, searching
from bot.matches.lobby.listing import Challenge, LiveGame, LobbyView, Person
from bot.matches.lobby.match_setup import lobby_setup
from bot.matches.refusals import CallerBusy
from bot.telegram.screens import Row, Screen, button
from bot.text import first_lines, lines, paragraphs, shortened
from bot.tournaments import taking_part
from bot.tournaments.next_online import next_online
from bot.users import quiet_hours
from bot.wording import lobby as wording
from bot.wording.events import ScheduleFormatter
from bot.wording.terms import variant_label

MOST_KEYS = 4

_PEOPLE_KEYS = 2


async def show(visit: Visit, said: str = "") -> Screen:
    tr, zone = visit.tr, await quiet_hours.zone_of(visit.tx, visit.player.id)
    lobby, (event, event_row) = await listing.read(visit.tx, tr, visit.player), await _event(visit)
    watched = [_watch_line(visit, each) for each in lobby.lists.games]
    empty = not (lobby.lists.challenges or lobby.own or lobby.to_reader)
    text = paragraphs(
        plain(said),
        *(_incoming_text(tr, each) for each in lobby.to_reader[:MOST_KEYS]),
        *(plain(wording.own_text(tr, each, zone)) for each in lobby.own[:MOST_KEYS]),
        seekers_text(tr, lobby),
        lines(tr("<b>Being played now</b>"), *watched) if watched else "",
        event,
        wording.here_text(tr, lobby.here_until, zone) if lobby.here_until else "",
        tr("Pick a game, and I will look for an opponent.") if empty else "",
        f"<i>{wording.shown_text(tr, watched=bool(visit.tx.links.origin))}</i>",
    )
    everyone = [button(tr("👥 Everyone who wants a game"), LobbyPress.of(LobbyAction.ALL))]
    crowded = len(lobby.lists.people) > _PEOPLE_KEYS or len(lobby.lists.challenges) > MOST_KEYS
    here = button(tr("🙋 Show me as free"), LobbyPress.of(LobbyAction.COME))
    if lobby.here_until:
        here = button(tr("Stop showing me as free"), LobbyPress.of(LobbyAction.LEAVE))
    return Screen.of(
        text,
        *_own_rows(tr, lobby),
        *challenge_rows(tr, lobby.lists.challenges[:MOST_KEYS]),
        *([everyone] if crowded else _ask_rows(tr, lobby.lists.people)),
        event_row,
        *(_game_rows(visit, "") if empty else []),
        # These two rows come up where the menu has its button to the lobby, and start nothing.
        [
            _other_terms(tr)
            if empty
            else button(tr("🔎 Another game"), LobbyPress.of(LobbyAction.PICK))
        ],
        [Page.SEEK_ALERTS.button(tr("🔔 Tell me of new searches"))],
        [here],
        [Page.LOBBY.button(tr("🔄 Refresh")), menu_button(tr)],
    )


async def _everyone(visit: Visit) -> Screen:
    tr, lobby = visit.tr, await listing.read(visit.tx, visit.tr, visit.player)
    rows = [*challenge_rows(tr, lobby.lists.challenges), *_ask_rows(tr, lobby.lists.people)]
    text = seekers_text(tr, lobby, listing.MOST_SHOWN)
    return Screen.of(text, *rows, [Page.LOBBY.button(tr("‹ Back"))])


def _incoming_text(tr: Translator, offer: Challenge) -> str:
    call = tr("{name} challenges you.", name=bold(offer.name))
    return lines(call, wording.challenge_text(tr, offer))


def _own_rows(tr: Translator, lobby: LobbyView) -> list[Row]:
    """The answers to challenges that the reader has had, and the ways to end their own."""
    rows: list[Row] = []
    for offer in lobby.to_reader[:MOST_KEYS]:
        accept = InvitePress(action=InviteAction.ACCEPT, token=offer.token)
        rows.append([button(f"✅ {_label(tr, offer)}", accept, "success")])
    for own in lobby.own[:MOST_KEYS]:
        label = tr("✖️ Cancel: {game}", game=wording.game_label(tr, own.setup))
        rows.append([button(label, LobbyPress.of(LobbyAction.CANCEL, own.id))])
    return rows


def _ask_rows(tr: Translator, people: Sequence[Person]) -> list[Row]:
    return [
        [button(tr("Ask {name}", name=each.name), LobbyPress.of(LobbyAction.PICK, each.ticket))]
        for each in people
    ]


def _other_terms(tr: Translator) -> InlineKeyboardButton:
    return button(tr("⚙️ Other terms"), PlanPress.of(lobby_setup(GAMES[0]), PlanAction.EDIT))


def seekers_text(tr: Translator, lobby: LobbyView, most: int = MOST_KEYS) -> str:
    """Who wants a game, as both a player and a group are told."""
    offers = [
        f"🎲 {bold(e.name)} — {wording.challenge_text(tr, e)}" for e in lobby.lists.challenges
    ]
    seeking = first_lines(tr, offers, most)
    if free := ", ".join(bold(each.name) for each in lobby.lists.people):
        seeking = lines(seeking, tr("🙋 Free to play: {names}", names=free))
    nobody = tr("Nobody else just now.") if lobby.own else tr("Nobody just now.")
    return lines(tr("<b>Looking for a game</b>"), seeking or nobody)


def challenge_rows(tr: Translator, challenges: Sequence[Challenge]) -> list[Row]:
    return [
        [button(f"▶️ {_label(tr, each)}", LobbyPress.of(LobbyAction.TAKE, each.token), "success")]
        for each in challenges
    ]


def _label(tr: Translator, offer: Challenge) -> str:
    return f"{shortened(offer.name, 11)} · {wording.short_label(tr, offer.setup)}"


def _watch_line(visit: Visit, game: LiveGame) -> str:
    address, names = visit.tx.links.url(PageKind.MATCH, game.table), plain(" — ".join(game.names))
    played = variant_label(visit.tr, game.terms.variant)
    return f'👁 <a href="{escape(address)}">{names}</a> · {played}'


async def _event(visit: Visit) -> tuple[str, Row]:
    if (tournament := await next_online(visit.tx)) is None:
        return "", []
    tr = visit.tr
    title, dates = (
        tournament.details.title,
        await ScheduleFormatter.of(visit.tx, tr, visit.player.id),
    )
    when = tr("under way") if tournament.started else dates.brief(tournament.details)
    text = lines(tr("<b>Online tournament</b>"), f"🏁 {plain(title)} · {when}")
    if await taking_part.can_be_joined_by(visit.tx, tournament, visit.player.id):
        return text, [join_key(tournament, tr, tr("🙋 Join: {title}", title=shortened(title, 20)))]
    return text, tournament_row(f"🏁 {title}", tournament.id)


async def press(visit: Visit, pressed: LobbyPress) -> Screen | None:
    match pressed.action:
        case LobbyAction.COME:
            await players_here.come(visit)
        case LobbyAction.LEAVE:
            await players_here.leave(visit.tx, visit.player.id)
        case LobbyAction.CANCEL:
            await inviting.withdraw(visit, pressed.subject)
        case LobbyAction.ALL:
            return await _everyone(visit)
        case LobbyAction.PICK:
            return await _games(visit, pressed.subject)
        case LobbyAction.ASK if pressed.game:
            with invite_presses.explaining_busy(visit):
                setup = lobby_setup(pressed.game)
                sent = await asking.ask(visit, pressed.subject, setup, visit.place)
                await invite_presses.claim_card(visit, sent)
            return None
    return await show(visit)


async def take(visit: Visit, pressed: LobbyPress) -> Screen | None:
    """Accept a search. If it has gone, the private chat shows who else is there."""
    tr, private = visit.tr, visit.place.private
    with invite_presses.explaining_busy(visit):
        try:
            table = await searching.take(visit, pressed.subject)
        except Declined as why:
            if isinstance(why, CallerBusy) or not private:
                raise
            return await show(visit, str(why))
        adapt_new_board(visit, table)
        if private:
            return Screen(tr("Opponent found: {name}.", name=bold(table.players.white.name)))
        visit.toast = tr("The board is in your private chat with me.")
        visit.jump = None if visit.player.reachable else table.link
    return None


async def _games(visit: Visit, ticket: str) -> Screen:
    """The choice of a game, for a search or for a challenge to the player with that ticket."""
    tr = visit.tr
    text, other = tr("Pick a game, and I will look for an opponent."), [_other_terms(tr)]
    if ticket:
        name = bold((await asking.find(visit, ticket)).name)
        text, other = tr("Opponent: {name}", name=name) + "\n" + tr("Which game?"), []
    back = Page.LOBBY.button(tr("‹ Back"))
    return Screen.of(text, *_game_rows(visit, ticket), [*other, back])


def _game_rows(visit: Visit, ticket: str) -> list[Row]:
    rows: list[Row] = []
    for game in GAMES:
        seek = PlanPress.of(lobby_setup(game), PlanAction.SEEK)
        ask = LobbyPress(action=LobbyAction.ASK, subject=ticket, game=game)
        label = wording.setup_label(visit.tr, lobby_setup(game))
        rows.append([button(label, ask if ticket else seek, "primary")])
    return rows


async def meanwhile(visit: Visit, pressed: MeanwhilePress) -> None:
    with invite_presses.explaining_busy(visit):
        await my_matches.show_board(visit, (await play_meanwhile(visit, pressed.game)).id)
