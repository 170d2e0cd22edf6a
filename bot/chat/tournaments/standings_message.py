"""The one message in a group that is edited as a tournament's standings change."""

from datetime import timedelta
from functools import partial

from bot.chat import plain
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.screens import heading
from bot.club import subscriptions
from bot.locales import Language, Translator
from bot.storage import Place, Record, Transaction
from bot.telegram.messages import Removal, text_call
from bot.telegram.outbox_items import Lane, OutboxItem, PreparedCall
from bot.telegram.screens import Screen
from bot.telegram.send_results import SendResult, SendStatus
from bot.text import lines, paragraphs
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import NameErased, StandingsChanged
from bot.wording import tournaments as wording

_ROWS = 40
_MOST_CHATS = 30
_KEEP = timedelta(days=60)


class StandingsMessage(Record):
    kind = "standings"

    id: str
    message_id: int | None = None
    text: str = ""
    """What Telegram last accepted."""


async def refresh(tx: Transaction, changed: StandingsChanged) -> None:
    """A group gets the message with the first result, unless it has asked for it sooner."""
    tournament = changed.tournament
    for place in tournament.chats:
        if tournament.has_result or await tx.peek_all(
            StandingsMessage, [f"{tournament.id}/{place}"]
        ):
            StandingsItem(place=place, tournament=tournament.id).post(tx)


async def forget_texts(tx: Transaction, _: NameErased) -> None:
    """Drop the stored copy of every such message, since one of the names in it has been erased."""
    with_text = [each.id for each in await tx.peek_every(StandingsMessage) if each.text]
    for message in await tx.load_all(StandingsMessage, with_text):
        message.text = ""
        tx.save(message, _KEEP)


async def post_anew(context: TournamentContext, place: Place) -> None:
    """Put the message at the bottom of a group, in place of any earlier one."""
    tx, tournament = context.tx, context.tournament
    old = await tx.load_or_new(StandingsMessage, f"{tournament.id}/{place}")
    if old.message_id:
        Removal(place=place, message_id=old.message_id).post(tx)
    tx.delete(old)
    if place not in tournament.chats and len(tournament.chats) < _MOST_CHATS:
        tournament.chats.append(place)
        context.save()
    StandingsItem(place=place, tournament=tournament.id).post(tx)


class StandingsItem(OutboxItem):
    """It goes as bulk mail, so that it takes only the calls that the group has to spare."""

    kind = "standings"
    drawn_late = True

    tournament: str

    @property
    def subject(self) -> str:
        return f"{self.tournament}/{self.place}"

    @property
    def lane(self) -> Lane:
        return Lane.BULK

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        if (context := await TournamentContext.load(tx, self.tournament)) is None:
            return None
        message = await tx.load_or_new(StandingsMessage, self.subject)
        group = await subscriptions.subscription_at(tx, self.place)
        tr = Translator(group.language if group else Language.RUSSIAN)
        screen = _screen(await context.public(), tr)
        if screen.text == message.text:
            return None
        call = text_call(self.place, screen, message.message_id, silent=True)
        return PreparedCall(call, partial(self._settle, screen.text, message.message_id))

    async def _settle(
        self, text: str, edited: int | None, tx: Transaction, result: SendResult
    ) -> None:
        message = await tx.load_or_new(StandingsMessage, self.subject)
        if result.status is SendStatus.ACCEPTED and message.message_id == edited:
            message.message_id, message.text = edited or result.message_id, text
            tx.save(message, _KEEP)
        elif result.status is SendStatus.ACCEPTED and not edited and result.message_id:
            Removal(place=self.place, message_id=result.message_id).post(tx)
        elif result.status is SendStatus.GONE and edited:
            tx.delete(message)
            self.post_again(tx)
        elif result.migrated_to or result.status is SendStatus.UNREACHABLE:
            await self._leave_chat(tx, result.migrated_to)

    async def _leave_chat(self, tx: Transaction, new_id: int | None) -> None:
        if context := await TournamentContext.load(tx, self.tournament):
            others = [place for place in context.tournament.chats if place != self.place]
            moved = [Place(new_id)] if new_id else []
            context.tournament.chats = [*dict.fromkeys(others + moved)]
            context.save()


def _screen(context: TournamentContext, tr: Translator) -> Screen:
    tournament, table = context.tournament, [*context.standings().values()]
    table = [each for each in table if each.wins or each.losses or tournament.finished_at]
    rows = [plain(wording.standing_line(context, tr, each)) for each in table[:_ROWS]]
    legend = tr("Wins–losses; ✖ is out.")
    text = paragraphs(
        lines(heading(tournament), wording.stage_text(tr, tournament)),
        lines(*rows, tr("…and {n} more.", n=len(table) - _ROWS) if table[_ROWS:] else ""),
        f"<i>{legend} {wording.tie_breaks(tr, tournament.rules.system)}</i>" if rows else "",
    )
    return Screen.of(text, player_keys.in_group(context, tr))
