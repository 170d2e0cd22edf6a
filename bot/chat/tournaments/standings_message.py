"""A tournament's one message in a group: a card to join while that is open, then its standings."""

from bot.chat import plain
from bot.chat.kept_messages import KeptMessage, KeptMessageItem
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.presses import PlayerAction, key
from bot.chat.tournaments.screens import heading
from bot.club import subscriptions
from bot.locales import Language, Translator
from bot.storage import Place, Transaction
from bot.telegram.screens import Screen
from bot.text import lines, paragraphs
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.tournaments.news import StandingsChanged, TournamentDropped, readers
from bot.tournaments.record import Tournament
from bot.users import quiet_hours
from bot.wording import tournaments as wording

_ROWS = 40
_MOST_CHATS = 30


async def refresh(tx: Transaction, changed: StandingsChanged) -> None:
    """A group gets the message once the tournament can be joined or has a result, unless it has
    asked for it sooner."""
    tournament = changed.tournament
    due = tournament.has_result or tournament.can_be_joined
    for place in tournament.chats:
        item = StandingsItem(place=place, tournament=tournament.id)
        if due or await tx.peek_all(KeptMessage, [item.subject]):
            item.post(tx)


async def remove(tx: Transaction, dropped: TournamentDropped) -> None:
    for place in dropped.tournament.chats:
        await StandingsItem(place=place, tournament=dropped.tournament.id).remove(tx)


async def post_anew(context: TournamentContext, place: Place) -> None:
    """Put the message at the bottom of a group, in place of any earlier one."""
    tx, tournament = context.tx, context.tournament
    await (item := StandingsItem(place=place, tournament=tournament.id)).remove(tx)
    if place not in tournament.chats and len(tournament.chats) < _MOST_CHATS:
        tournament.chats.append(place)
        context.save()
    item.post(tx)


class StandingsItem(KeptMessageItem):
    kind = "standings"

    tournament: str

    @property
    def subject(self) -> str:
        return f"{self.tournament}/{self.place}"

    async def screen(self, tx: Transaction) -> Screen | None:
        if (context := await TournamentContext.load(tx, self.tournament)) is None:
            return None
        chooser = context.tournament.cup or await subscriptions.subscription_at(tx, self.place)
        tr = Translator(chooser.language if chooser else Language.RUSSIAN)
        return await (_table if context.tournament.started else _card)(await context.public(), tr)

    async def is_news(self, tx: Transaction) -> bool:
        tournament = await tx.load(Tournament, self.tournament)
        calling = bool(tournament and tournament.can_be_joined and not tournament.started)
        return calling and not await quiet_hours.is_night_for(tx, self.place.chat_id)

    async def chat_gone(self, tx: Transaction, moved_to: Place | None) -> None:
        if context := await TournamentContext.load(tx, self.tournament):
            others = [place for place in context.tournament.chats if place != self.place]
            context.tournament.chats = [*dict.fromkeys(filter(None, (*others, moved_to)))]
            context.save()


async def _card(context: TournamentContext, tr: Translator) -> Screen:
    tournament = context.tournament
    if not tournament.can_be_joined:
        return Screen(lines(heading(tournament), wording.stage_text(tr, tournament)))
    here = [each.person for each in tournament.entrants if each.checked_in or tournament.cup]
    names = plain(names_text(context, tr, here, _ROWS))
    told = {each.id for each in await readers(context, here)}
    unreached = [each for each in here if context.account(each) not in told]
    absent = plain(names_text(context, tr, unreached, _ROWS))
    private = tr("Games are played in your private chat with me.")
    text = paragraphs(
        lines(heading(tournament), await wording.times_text(context, tr)),
        wording.format_text(tr, tournament.rules),
        tr("👥 Players: {n}", n=len(here)) + f" — {names}" if here else "",
        tr("⏳ To play, they must open my chat by “Join”: {names}", names=absent) if absent else "",
        f"<i>{private}</i>",
    )
    if not tournament.cup:
        return Screen.of(text, *player_keys.in_group(context, tr))
    hosts = [
        key(tr("Start now"), tournament, PlayerAction.START_CUP),
        key(tr("Call it off"), tournament, PlayerAction.CANCEL_CUP),
    ]
    leave = key(tr("Leave"), tournament, PlayerAction.LEAVE_CUP)
    # The lowest row is where the host has just pressed, and Join does nothing for them.
    return Screen.of(text, hosts, [leave], [player_keys.join_key(tournament, tr)])


async def _table(context: TournamentContext, tr: Translator) -> Screen:
    tournament, table = context.tournament, [*context.standings().values()]
    table = [each for each in table if each.wins or each.losses or tournament.finished_at]
    rows = [plain(wording.standing_line(context, tr, each)) for each in table[:_ROWS]]
    legend = tr("Points, then wins–losses.") if tournament.arena else tr("Wins–losses; ✖ is out.")
    times = await wording.times_text(context, tr) if tournament.can_be_joined else ""
    text = paragraphs(
        lines(heading(tournament), wording.stage_text(tr, tournament), times),
        lines(*rows, tr("…and {n} more.", n=len(table) - _ROWS) if table[_ROWS:] else ""),
        f"<i>{legend} {wording.tie_breaks(tr, tournament.rules.system)}</i>" if rows else "",
    )
    return Screen.of(text, *player_keys.in_group(context, tr))
