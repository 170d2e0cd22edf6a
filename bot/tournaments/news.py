"""The messages that a tournament sends to its players, its organisers and the club's chats."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.chat.pictures import Picture
from bot.club.notify import subscriptions
from bot.club.organisers import load_organisers
from bot.locales import Language, Translator
from bot.storage.places import Place
from bot.telegram.messages import Attachment, TextMessage
from bot.telegram.screens import Row, Screen, keyboard
from bot.text import lines, paragraphs, plain, telegram_length, visible_text
from bot.tournaments import pictures, player_keys, wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.presses import OrganiserAction, PlayerAction, key
from bot.tournaments.record import Round
from bot.tournaments.spreadsheet import send_spreadsheet
from bot.users.players import Player

Words: TypeAlias = Callable[[Translator], str]
"""Makes a text in its reader's language."""

_LONGEST_MESSAGE = 4096
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def readers(context: TournamentContext, people: Iterable[int]) -> dict[int, Player]:
    """Those of the people whom the bot can write to, by person."""
    accounts = {account: person for person in people if (account := context.account(person))}
    players = await context.tx.load_all(Player, [*accounts])
    return {accounts[player.id]: player for player in players if player.reachable}


async def tell_players(
    context: TournamentContext,
    people: Iterable[int],
    news: Words | None = None,
    *,
    silent: bool = False,
    skip_actor: bool = False,
) -> None:
    """Send each of them the news, what they are to do now, and the buttons for that."""
    status = wording.PlayerStatus(context)
    for person, player in (await readers(context, people)).items():
        if skip_actor and player.id == context.actor:
            continue
        tr = player.tr
        text = lines(
            wording.heading(context.tournament), news(tr) if news else "", status.text(tr, person)
        )
        overview = [key(tr("🏁 Tournament"), context.tournament, PlayerAction.OPEN)]
        screen = Screen(text, keyboard(*player_keys.next_steps(status, tr, person), overview))
        TextMessage(place=Place(player.id), screen=screen, silent=silent).post(context.tx)


async def tell_organisers(
    context: TournamentContext, news: Words, keys: Callable[[Translator], Row] | None = None
) -> None:
    tournament = context.tournament
    for organiser in await context.tx.load_all(Player, (await load_organisers(context.tx)).ids):
        if keys or organiser.id != context.actor:
            tr = organiser.tr
            panel = [key(tr("🛠 Run the tournament"), tournament, OrganiserAction.PANEL)]
            text = lines(wording.heading(tournament), news(tr))
            screen = Screen(text, keyboard(keys(tr) if keys else [], panel))
            TextMessage(place=Place(organiser.id), screen=screen).post(context.tx)


async def club_chats(context: TournamentContext) -> dict[Place, Translator]:
    """The groups that have subscribed to news of such an event."""
    groups = await subscriptions.groups(context.tx)
    details = context.tournament.details.model_copy(update={"game": context.tournament.rules.game})
    return {each.place: Translator(each.language) for each in groups if each.covers(details, [])}


async def chat_language(context: TournamentContext, place: Place) -> Translator:
    subscription = await subscriptions.subscription_at(context.tx, place)
    return Translator(subscription.language if subscription else Language.RUSSIAN)


async def tell_chats(context: TournamentContext, news: Words) -> None:
    for place, tr in (await club_chats(context)).items():
        text = lines(wording.heading(context.tournament), news(tr))
        keys = keyboard(player_keys.in_group(context.tournament, tr))
        TextMessage(place=place, screen=Screen(text, keys)).post(context.tx)


async def announce_round(context: TournamentContext, published: Round) -> None:
    """Post a round to the club's chats in one message, which is a file if it is too long."""
    tournament, context = context.tournament, await context.public()
    for place, tr in (await club_chats(context)).items():
        title = lines(wording.heading(tournament), tr("<b>Round {n}</b>", n=published.number))
        text = paragraphs(title, lines(*wording.round_lines(context, tr, published)))
        keys = keyboard(player_keys.in_group(tournament, tr))
        if telegram_length(visible_text(text)) <= _LONGEST_MESSAGE:
            TextMessage(place=place, screen=Screen(text, keys)).post(context.tx)
        else:
            name, content = f"round-{published.number}.txt", visible_text(text).encode("utf-8-sig")
            Attachment(place=place, name=name, content=content, caption=Screen(title, keys)).post(
                context.tx
            )


async def announce_end(context: TournamentContext, *, corrected: bool) -> None:
    """Send the podium to everyone, and the spreadsheet to the chats and the organisers."""
    tx, tournament, status = context.tx, context.tournament, wording.PlayerStatus(context)
    public = await context.public()

    def send_podium(
        seen: TournamentContext, place: Place, tr: Translator, own: str, keys: Row
    ) -> None:
        title = (
            tr("The final standings have been corrected.")
            if corrected
            else tr("The tournament is over.")
        )
        best = (
            f"{_MEDALS[at]} {plain(seen.name(tr, person))}" for at, person in tournament.podium[:8]
        )
        heading = lines(wording.heading(tournament), title)
        if tournament.podium:
            screen = Screen(paragraphs(heading, lines(*best), own), keyboard(keys))
            Picture(place=place, drawing=pictures.podium(seen, tr), screen=screen).post(tx)
        else:
            text = lines(heading, tr("No match was played, so there are no winners."))
            TextMessage(place=place, screen=Screen(text, keyboard(keys))).post(tx)

    for place, tr in (await club_chats(context)).items():
        send_podium(public, place, tr, "", player_keys.in_group(tournament, tr))
        send_spreadsheet(public, tr, place)
    players = await readers(context, tournament.players)
    own = {player.id: status.text(player.tr, person) for person, player in players.items()}
    organisers = (await load_organisers(tx)).ids
    for reader in await tx.load_all(Player, [*dict.fromkeys([*organisers, *own])]):
        keys = player_keys.results_row(tournament, reader.tr)
        seen = context.in_full() if reader.id in organisers else public.seen_by(reader.id)
        send_podium(seen, Place(reader.id), reader.tr, own.get(reader.id, ""), keys)
        if reader.id in organisers:
            send_spreadsheet(seen, reader.tr, Place(reader.id))
