"""/lobby: who is looking for a game, who is free, what can be watched, and the next event."""

from html import escape

from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.play import my_matches
from bot.chat.play.lobby import invite_presses
from bot.chat.play.presses import (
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
from bot.matches.lobby import asking, listing, players_here, searching
from bot.matches.lobby.listing import Challenge, LiveGame, LobbyView
from bot.matches.lobby.match_setup import lobby_setup
from bot.matches.refusals import CallerBusy
from bot.telegram.screens import Row, Screen, button, in_rows
from bot.text import lines, paragraphs, shortened
from bot.tournaments import taking_part
from bot.tournaments.next_online import next_online
from bot.wording import lobby as wording
from bot.wording.events import DateFormatter
from bot.wording.terms import variant_label

MOST_KEYS = 4


async def show(visit: Visit, said: str = "") -> Screen:
    tr, links = visit.tr, visit.tx.links
    lobby, (event, event_row) = await listing.read(visit.tx, tr, visit.player), await _event(visit)
    watched = [_watch_line(visit, each) for each in lobby.games]
    empty = not (lobby.challenges or lobby.own)
    text = paragraphs(
        plain(said),
        seekers_text(tr, lobby),
        lines(tr("<b>Being played now</b>"), *watched) if watched else "",
        event,
        tr("Pick a game, and I will look for an opponent.") if empty else "",
        tr("🔎 Your search is on.") if lobby.own else "",
        wording.here_text(tr) if lobby.here_until else "",
        f"<i>{wording.shown_text(tr, watched=bool(links.origin)).strip()}</i>",
    )
    asks = (
        button(
            tr("Ask {name}", name=shortened(each.name, 10)),
            LobbyPress.of(LobbyAction.PICK, each.ticket),
        )
        for each in lobby.people[:MOST_KEYS]
    )
    here = button(tr("🙋 I am free: let others ask me"), LobbyPress.of(LobbyAction.COME))
    if lobby.here_until:
        here = button(tr("I am leaving"), LobbyPress.of(LobbyAction.LEAVE))
    another = [button(tr("🔎 Another game"), LobbyPress.of(LobbyAction.PICK))]
    another += [Page.GAMES.button(tr("♟ My matches"))] * bool(lobby.own)
    return Screen.of(
        text,
        *challenge_rows(tr, lobby.challenges),
        *in_rows(asks, 2),
        event_row,
        *(_game_rows(visit, "") if empty else []),
        # These two rows come up where the menu has its button to the lobby, and start nothing.
        [Page.PLAY.button(tr("⚙️ Other terms"))] if empty else another,
        [Page.SEEK_ALERTS.button(tr("🔔 Call me for a game"))],
        [here],
        [Page.LOBBY.button(tr("🔄 Refresh")), menu_button(tr)],
    )


def seekers_text(tr: Translator, lobby: LobbyView) -> str:
    """Who wants a game, as both a player and a group are told."""
    seeking = [
        f"🎲 {bold(each.name)} — {wording.challenge_text(tr, each)}"
        for each in lobby.challenges[:MOST_KEYS]
    ]
    if (more := len(lobby.challenges) - MOST_KEYS) > 0:
        seeking.append(tr("…and {n} more.", n=more))
    free = ", ".join(bold(each.name) for each in lobby.people)
    return paragraphs(
        lines(tr("<b>Looking for a game</b>"), *seeking or [tr("Nobody just now.")]),
        tr("🙋 Free to play: {names}", names=free) if free else "",
    )


def challenge_rows(tr: Translator, challenges: list[Challenge]) -> list[Row]:
    labels = {
        each.token: f"▶️ {shortened(each.name, 11)} · {wording.short_label(tr, each.setup)}"
        for each in challenges[:MOST_KEYS]
    }
    return [
        [button(label, LobbyPress.of(LobbyAction.TAKE, token), "success")]
        for token, label in labels.items()
    ]


def _watch_line(visit: Visit, game: LiveGame) -> str:
    address, names = visit.tx.links.url(PageKind.MATCH, game.table), plain(" — ".join(game.names))
    played = variant_label(visit.tr, game.terms.variant)
    return f'👁 <a href="{escape(address)}">{names}</a> · {played}'


async def _event(visit: Visit) -> tuple[str, Row]:
    if (context := await next_online(visit.tx)) is None:
        return "", []
    tr, tournament = visit.tr, context.tournament
    title, dates = tournament.details.title, await DateFormatter.of(visit.tx, tr, visit.player.id)
    when = tr("under way") if tournament.started else dates.brief(tournament.details)
    text = lines(tr("<b>Online tournament</b>"), f"🏁 {plain(title)} · {when}")
    if taking_part.can_join(context, visit.player.id):
        return text, [join_key(tournament, tr, tr("🙋 Join: {title}", title=shortened(title, 20)))]
    return text, tournament_row(f"🏁 {title}", tournament.id)


async def press(visit: Visit, pressed: LobbyPress) -> Screen | None:
    match pressed.action:
        case LobbyAction.COME:
            await players_here.come(visit)
        case LobbyAction.LEAVE:
            await players_here.leave(visit.tx, visit.player.id)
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
    text, other = (
        tr("Pick a game, and I will look for an opponent."),
        [Page.PLAY.button(tr("⚙️ Other terms"))],
    )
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
        label = wording.setup_label(visit.tr, lobby_setup(game), visit.tx.settings.delay)
        rows.append([button(label, ask if ticket else seek, "primary")])
    return rows


async def meanwhile(visit: Visit, pressed: MeanwhilePress) -> None:
    with invite_presses.explaining_busy(visit):
        table = await play_meanwhile(visit, pressed.game)
        visit.toast = visit.tr("I will call you when an opponent comes.")
        await my_matches.show_board(visit, table.id)
