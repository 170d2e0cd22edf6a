"""What an organiser can do with a listed tournament."""

import secrets
from datetime import timedelta

from aiogram.types import InlineKeyboardButton

from bot.chat import prompts
from bot.chat.navigation import Go, Page
from bot.chat.visit import Declined, Visit
from bot.club import exports, schedule_changes, screens, signups
from bot.club.clubfile import Club
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.club.notify import broadcast, letter_reports
from bot.club.notify.announcements import News
from bot.club.organiser import draft_steps
from bot.club.presses import EventAction, EventPress, Field, ManageAction, ManagePress, SendLetter
from bot.club.wording import EventFormatter, too_long_text
from bot.storage.records import Record
from bot.telegram.messages import Attachment
from bot.telegram.screens import Row, Screen, Style, button, keyboard, option
from bot.text import lines, paragraphs, plain, shortened, telegram_length
from bot.users.names import bold, mention
from bot.users.players import Player

TOPIC = "letter"

_LONGEST_LETTER = 3000
_LETTER_SHOWN = 2400
"""How much of a letter its preview has room for, beside the names."""
_NAMES_SHOWN = 40
"""How many entrants a screen names. A message may have 100 entities, and a name takes two."""


class UnsentLetter(Record):
    kind = "unsent"

    id: int
    token: str
    tournament: str
    text: str


async def press_manage(visit: Visit, club: Club, press: ManagePress) -> None:
    changing = press.order in (
        ManageAction.EDIT,
        ManageAction.MOVE,
        ManageAction.CANCEL,
        ManageAction.CONFIRM_CANCEL,
    )
    find = _find_to_write if press.order is ManageAction.WRITE else signups.find
    tournament = await (signups.find_open if changing else find)(visit, press.id)
    admin = _EventAdmin(visit, tournament, press.series and bool(tournament.series))
    match press.order:
        case ManageAction.MANAGE:
            await admin.show_orders()
        case ManageAction.EDIT | ManageAction.MOVE:
            field = Field.START if press.order is ManageAction.MOVE else None
            await draft_steps.begin_edit(visit, club, tournament, press.series, field)
        case ManageAction.CANCEL:
            await admin.ask_to_cancel()
        case ManageAction.CONFIRM_CANCEL:
            await admin.cancel()
        case ManageAction.REINSTATE:
            await admin.reinstate()
        case ManageAction.DELETE | ManageAction.CONFIRM_DELETE:
            await admin.delete(confirmed=press.order is ManageAction.CONFIRM_DELETE)
        case ManageAction.WRITE:
            await admin.ask_for_letter()
        case ManageAction.LIST:
            await admin.show_list()
        case ManageAction.CSV:
            await admin.send_list()


async def preview_letter(visit: Visit, event_id: str, text: str) -> None:
    tr, admin = visit.tr, _EventAdmin(visit, await _find_to_write(visit, event_id), False)
    if telegram_length(text) > _LONGEST_LETTER:
        raise Declined(too_long_text(tr, _LONGEST_LETTER))
    token = secrets.token_urlsafe(6)
    message = UnsentLetter(id=visit.player.id, token=token, tournament=event_id, text=text)
    visit.tx.save(message, timedelta(days=1))
    prompts.ask(visit.tx, visit.player.id, TOPIC, event_id)
    event = admin.tournament
    players = await visit.tx.load_all(Player, event.people)
    away = [player for player in players if not player.reachable]
    send = [button(tr("✉️ Send"), SendLetter(token=token), "success")] * (len(away) < len(players))
    ask = lines(
        tr("Send this? Recipients: {n}.", n=len(players) - len(away)) if send else "",
        tr(
            "I cannot write to those who have not opened the bot, or have blocked it: {names}",
            names=letter_reports.names_text(tr, away),
        )
        if away
        else "",
        tr("Entrants with no Telegram, who will not get it: {n}.", n=event.guests)
        if event.guests
        else "",
    )
    await admin.show(paragraphs(plain(shortened(text, _LETTER_SHOWN)), ask), send)


async def send_letter(visit: Visit, token: str) -> None:
    tx, message = visit.tx, await visit.tx.load(UnsentLetter, visit.player.id)
    if message is None or message.token != token:
        raise visit.stale_button()
    event = await _find_to_write(visit, message.tournament)
    readers = [each.id for each in await tx.load_all(Player, event.people) if each.reachable]
    item = schedule_changes.item_about(event, News.LETTER, readers)
    item.letter = message.text
    broadcast.send_announcement(tx, [item], token)
    report = letter_reports.LetterReport(
        id=token,
        organiser=visit.player.id,
        event=event.id,
        title=event.details.title,
        people=event.people,
        tried=len(readers),
        sent_at=tx.now,
    )
    letter_reports.expect(tx, report)
    tx.delete(message)
    await _EventAdmin(visit, event, False).show(visit.tr("The message is on its way."))


async def _find_to_write(visit: Visit, event_id: str) -> ClubEvent:
    """An event whose entrants can be written to: it is open, or the bot is running it."""
    event = await signups.find(visit, event_id)
    return event if event.started else await signups.find_open(visit, event_id)


class _EventAdmin:
    def __init__(self, visit: Visit, tournament: ClubEvent, series: bool) -> None:
        self.visit, self.tr, self.tournament, self.series = visit, visit.tr, tournament, series

    async def show(self, text: str, *rows: Row, back: InlineKeyboardButton | None = None) -> None:
        almanac, details = await EventFormatter.of(self.visit.tx, self.tr), self.tournament.details
        heading = f"{bold(details.title)}\n🗓 {almanac.full(details)}"
        back = back or self._key(self.tr("‹ Back"), ManageAction.MANAGE)
        self.visit.show(Screen(paragraphs(heading, text), keyboard(*rows, [back])))

    async def show_orders(self) -> None:
        tr, tournament = self.tr, self.tournament
        rows: list[Row] = [[self._key(tr("👥 List"), ManageAction.LIST)]]
        if tournament.is_open(self.visit.at) or tournament.started:
            rows[0] = [*rows[0], self._key(tr("✉️ Write"), ManageAction.WRITE)]
        if tournament.is_open(self.visit.at):
            rows.append(self._scopes())
            changes = {
                ManageAction.EDIT: tr("Edit"),
                ManageAction.MOVE: tr("Move"),
                ManageAction.CANCEL: tr("Cancel"),
            }
            rows.append([self._key(label, order) for order, label in changes.items()])
        elif tournament.cancelled:
            undo = tr("Undo for the whole series") if self.series else tr("Undo the cancellation")
            rows += [self._scopes(), [self._key(undo, ManageAction.REINSTATE)]]
        if tournament.is_empty:
            rows.append([self._key(tr("🗑 Delete"), ManageAction.DELETE)])
        if not tournament.cancelled and (
            tournament.has_system or tournament.details.what is not EventKind.CLASS
        ):
            rows.insert(0, [self._key(tr("🛠 Run the tournament"), ManageAction.RUN, "primary")])
        scope = (
            tr("The change is for this and all later dates.")
            if self.series and not tournament.cancelled
            else ""
        )
        link = screens.event_link(self.visit, tournament.id)
        back = button(tr("‹ Back"), EventPress(wish=EventAction.OPEN, id=tournament.id))
        await self.show(
            lines(screens.standing_text(self.visit, tournament), link, scope), *rows, back=back
        )

    async def ask_to_cancel(self) -> None:
        tr = self.tr
        ask = tr("Cancel this and all later dates?") if self.series else tr("Cancel this date?")
        confirm = self._key(tr("Confirm"), ManageAction.CONFIRM_CANCEL, "danger")
        await self.show(f"{ask} " + tr("I will tell everyone concerned."), [confirm])

    async def cancel(self) -> None:
        async with schedule_changes.revising(self.visit.tx) as revision:
            if self.series:
                await revision.cancel_series(self.tournament)
            else:
                revision.cancel(self.tournament)
        self.visit.show(await screens.event_screen(self.visit, self.tournament))

    async def reinstate(self) -> None:
        if self.tournament.cancelled:
            async with schedule_changes.revising(self.visit.tx) as revision:
                if self.series:
                    await revision.reinstate_series(self.tournament)
                if self.tournament.cancelled and not self.series:
                    revision.reinstate(self.tournament)
        self.visit.show(await screens.event_screen(self.visit, self.tournament))

    async def delete(self, *, confirmed: bool) -> None:
        """Delete a mistake. A weekly series made here goes whole: a week is skipped by Cancel."""
        tx, tr, event = self.visit.tx, self.tr, self.tournament
        whole = self.series or bool(await tx.load(schedule_changes.Weekly, event.series or ""))
        dates = await schedule_changes.Revision(tx).series_of(event) if whole else [event]
        if not all(each.is_empty for each in dates):
            raise Declined(
                tr("People have signed up, so it can only be cancelled, and I tell them.")
            )
        if not confirmed:
            ask = tr("Delete the whole series?") if whole else tr("Delete it from the schedule?")
            confirm = self._key(tr("Confirm"), ManageAction.CONFIRM_DELETE, "danger")
            await self.show(
                f"{ask} " + tr("Nobody has signed up, and I will tell nobody."), [confirm]
            )
            return
        async with schedule_changes.revising(tx) as revision:
            await revision.delete(event, series=whole)
        done = button(tr("🗓 Schedule"), Go(page=Page.SCHEDULE), "primary")
        self.visit.show(
            Screen(tr("Deleted: {title}.", title=bold(event.details.title)), keyboard([done]))
        )

    async def ask_for_letter(self) -> None:
        if not self.tournament.people:
            raise Declined(self.tr("Nobody has signed up yet."))
        prompts.ask(self.visit.tx, self.visit.player.id, TOPIC, self.tournament.id)
        await self.show(self.tr("Type a message for those signed up and those waiting."))

    async def show_list(self) -> None:
        tr, players = self.tr, await self._players()
        names = [
            f"{number}. {mention(player.id, player.name)}"
            + (" — " + tr("waiting") if player.id in self.tournament.waiting else "")
            for number, player in enumerate(players[:_NAMES_SHOWN], start=1)
        ]
        more = len(players) - len(names)
        text = lines(*names, tr("…and {n} more in the file.", n=more) if more else "")
        file = self._key(tr("📄 CSV for Excel"), ManageAction.CSV)
        await self.show(text or tr("Nobody has signed up yet."), [file] if players else [])

    async def send_list(self) -> None:
        almanac, details = await EventFormatter.of(self.visit.tx, self.tr), self.tournament.details
        Attachment(
            place=self.visit.place,
            name=f"players-{almanac.day_of(details)}.csv",
            content=exports.entrants_file(self.tr, self.tournament, await self._players()),
            caption=Screen(
                plain(details.title),
                keyboard([self._key(self.tr("🛠 Manage"), ManageAction.MANAGE)]),
            ),
        ).post(self.visit.tx)

    def _scopes(self) -> Row:
        scopes = {False: self.tr("This date"), True: self.tr("The series")}
        return [
            option(
                label,
                ManagePress(order=ManageAction.MANAGE, id=self.tournament.id, series=s),
                s == self.series,
            )
            for s, label in scopes.items()
            if self.tournament.series
        ]

    async def _players(self) -> list[Player]:
        return await self.visit.tx.load_all(Player, self.tournament.people)

    def _key(
        self, label: str, order: ManageAction, style: Style | None = None
    ) -> InlineKeyboardButton:
        return button(
            label, ManagePress(order=order, id=self.tournament.id, series=self.series), style
        )
