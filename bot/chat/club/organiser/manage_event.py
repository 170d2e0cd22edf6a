"""An organiser's screens for a listed event."""

import secrets
from datetime import timedelta

import pydantic
from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, mention, plain
from bot.chat.club import screens
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.notify import delivery_reports
from bot.chat.club.organiser import draft_steps
from bot.chat.club.presses import (
    EventAction,
    EventPress,
    Field,
    GuestAction,
    GuestPress,
    ManageAction,
    ManagePress,
    SendMessagePress,
)
from bot.club import exports, organising, signups
from bot.club.details import EventKind
from bot.club.events import ClubEvent
from bot.locales import Translator
from bot.storage import Record
from bot.telegram.messages import send_document
from bot.telegram.screens import Row, Screen, Style, button, option
from bot.text import lines, paragraphs, shortened
from bot.users import Player, sessions
from bot.users.sessions import Reach
from bot.wording.bookings import pupils_text
from bot.wording.events import held_back_text, reach_text, standing_text

TOPIC = "letter"

_MESSAGE_SHOWN = 2400
"""How much of a message its preview has room for, beside the names."""
_NAMES_SHOWN = 40
"""How many entrants a screen names. A message may have 100 entities, and a name takes two."""


class UnsentMessage(Record):
    kind = "unsent"

    id: int
    token: str
    event: str = pydantic.Field(alias="tournament")
    text: str


async def press_manage(visit: Visit, press: ManagePress) -> None:
    changing = press.action in (ManageAction.EDIT, ManageAction.MOVE, ManageAction.CANCEL)
    event = await (signups.find_to_change if changing else signups.find)(visit, press.id)
    admin = _EventAdmin(visit, event, press.series and bool(event.series))
    match press.action:
        case ManageAction.MANAGE:
            await admin.show_actions()
        case ManageAction.EDIT | ManageAction.MOVE:
            field = Field.START if press.action is ManageAction.MOVE else None
            await draft_steps.begin_edit(visit, event, press.series, field)
        case ManageAction.CANCEL:
            await admin.ask_to_cancel()
        case ManageAction.CONFIRM_CANCEL:
            await organising.cancel(visit, event.id, series=admin.series)
            visit.show(await screens.event_screen(visit, event))
        case ManageAction.REINSTATE:
            await organising.reinstate(visit, event.id, series=admin.series)
            visit.show(await screens.event_screen(visit, event))
        case ManageAction.DELETE | ManageAction.CONFIRM_DELETE:
            await admin.delete(confirmed=press.action is ManageAction.CONFIRM_DELETE)
        case ManageAction.WRITE:
            await admin.ask_for_message()
        case ManageAction.LIST:
            await admin.show_list()
        case ManageAction.CSV:
            await admin.send_list()


async def preview_message(visit: Visit, event_id: str, text: str) -> None:
    tr, event = visit.tr, await organising.find_to_write(visit, event_id, text)
    token = secrets.token_urlsafe(6)
    message = UnsentMessage(id=visit.player.id, token=token, event=event_id, text=text)
    visit.tx.save(message, timedelta(days=1))
    visit.ask(TOPIC, event_id)
    players = await visit.tx.load_all(Player, event.readers)
    away = [player for player in players if not player.can_be_told]
    send = [button(tr("✉️ Send"), SendMessagePress(token=token), "success")] * (away != players)
    unreached = tr(
        "I cannot write to those who have not opened the bot, or have blocked it: {names}",
        names=delivery_reports.names_text(tr, away),
    )
    by_name = tr("Entered by name, who will not get it: {n}.", n=event.by_name)
    ask = tr("Send this? Recipients: {n}.", n=len(players) - len(away)) if send else ""
    ask = lines(ask, unreached if away else "", by_name if event.by_name else "")
    await _EventAdmin(visit, event, False).show(
        paragraphs(plain(shortened(text, _MESSAGE_SHOWN)), ask), send
    )


async def send_message(visit: Visit, press: SendMessagePress) -> None:
    tx, token, message = visit.tx, press.token, await visit.tx.load(UnsentMessage, visit.player.id)
    if message is None or message.token != token:
        raise visit.stale_button()
    readers = await organising.write_to_entrants(visit, message.event, message.text, token)
    event = await signups.find(visit, message.event)
    report = delivery_reports.DeliveryReport(
        id=token,
        organiser=visit.player.id,
        event=event.id,
        title=event.details.title,
        people=event.readers,
        tried=sum(each.reachable for each in readers),
        sent_at=tx.now,
    )
    delivery_reports.expect(tx, report)
    tx.delete(message)
    await _EventAdmin(visit, event, False).show(visit.tr("The message is on its way."))


def _family_text(tr: Translator, event: ClubEvent, person: int) -> str:
    return "".join(f"\n    {line}" for line in pupils_text(tr, event, person).splitlines())


class _EventAdmin:
    def __init__(self, visit: Visit, event: ClubEvent, series: bool) -> None:
        self.visit, self.tr, self.event, self.series = visit, visit.tr, event, series

    async def show(self, text: str, *rows: Row, back: InlineKeyboardButton | None = None) -> None:
        dates, details = await EventFormatter.of(self.visit.tx, self.tr), self.event.details
        heading = f"{bold(details.title)}\n🗓 {dates.full(details)}"
        back = back or self._key(self.tr("‹ Back"), ManageAction.MANAGE)
        self.visit.answer(paragraphs(heading, text), *rows, [back])

    async def show_actions(self) -> None:
        tr, event = self.tr, self.event
        rows: list[Row] = [[self._key(tr("👥 List"), ManageAction.LIST)]]
        if event.can_be_changed(self.visit.at) or event.started:
            rows[0] = [*rows[0], self._key(tr("✉️ Write"), ManageAction.WRITE)]
        if event.can_be_changed(self.visit.at):
            rows.append(self._scopes())
            changes = {
                ManageAction.EDIT: tr("Edit"),
                ManageAction.MOVE: tr("Move"),
                ManageAction.CANCEL: tr("Cancel"),
            }
            offered = [*changes][: 1 if event.finished else None]
            rows.append([self._key(changes[action], action) for action in offered])
        elif event.cancelled:
            undo = tr("Undo for the whole series") if self.series else tr("Undo the cancellation")
            rows += [self._scopes(), [self._key(undo, ManageAction.REINSTATE)]]
        if event.is_empty:
            rows.append([self._key(tr("🗑 Delete"), ManageAction.DELETE)])
        if not event.cancelled and (event.has_system or event.details.kind is not EventKind.CLASS):
            rows.insert(0, [self._key(tr("🛠 Run the tournament"), ManageAction.RUN, "primary")])
        onwards = self.series and not event.cancelled
        scope = tr("The change is for this and all later dates.") if onwards else ""
        link = screens.event_link(self.visit, event.id)
        back = button(tr("‹ Back"), EventPress(action=EventAction.OPEN, id=event.id))
        page = self.visit.tx.links.on_site(f"e/{event.id}")
        poster = page and f'<a href="{page}/poster">{tr("🖨 Poster with a QR code")}</a>'
        text = lines(standing_text(self.visit, event), link, page, poster, scope)
        await self.show(text, *rows, back=back)

    async def ask_to_cancel(self) -> None:
        tr = self.tr
        ask = tr("Cancel this and all later dates?") if self.series else tr("Cancel this date?")
        if self.event.started and not self.series:
            ask = tr("Cancel the tournament? It is under way.")
        confirm = self._key(tr("Confirm"), ManageAction.CONFIRM_CANCEL, "danger")
        await self.show(f"{ask} " + tr("Everyone concerned will be told."), [confirm])

    async def delete(self, *, confirmed: bool) -> None:
        visit, tr, event = self.visit, self.tr, self.event
        whole = await organising.delete(visit, event.id, series=self.series, dry_run=not confirmed)
        if confirmed:
            done = Page.SCHEDULE.button(tr("🗓 Schedule"), "primary")
            visit.answer(tr("Deleted: {title}.", title=bold(event.details.title)), [done])
        else:
            ask = tr("Delete the whole series?") if whole else tr("Delete it from the schedule?")
            confirm = self._key(tr("Confirm"), ManageAction.CONFIRM_DELETE, "danger")
            await self.show(
                f"{ask} " + tr("Nobody has signed up, and I will tell nobody."), [confirm]
            )

    async def ask_for_message(self) -> None:
        if not (await organising.find_to_write(self.visit, self.event.id)).readers:
            raise self.tr.refusal("Nobody has signed up yet.")
        self.visit.ask(TOPIC, self.event.id)
        await self.show(self.tr("Type a message for those signed up and those waiting."))

    async def show_list(self) -> None:
        tr, players = self.tr, await self._players()
        ways = await sessions.reach_of(self.visit.tx, players[:_NAMES_SHOWN])
        names = [
            f"{number}. {mention(player.id, player.name)}"
            + f" · {reach_text(tr, ways[player.id])}" * (ways[player.id] != [Reach.TELEGRAM])
            + (" — " + tr("waiting") if player.id in self.event.waiting else "")
            + _family_text(tr, self.event, player.id)
            for number, player in enumerate(players[:_NAMES_SHOWN], start=1)
        ]
        more = len(players) - len(names)
        text = lines(*names, tr("…and {n} more in the file.", n=more) if more else "")
        file = self._key(tr("📄 CSV for Excel"), ManageAction.CSV)
        guests = button(tr("Guests"), GuestPress(action=GuestAction.LIST, id=self.event.id))
        has_guests = self.event.is_open(self.visit.at) and any(each.guest for each in players)
        text = paragraphs(text, held_back_text(tr, self.event) if self.event.held_back else "")
        await self.show(
            text or tr("Nobody has signed up yet."),
            [guests] * has_guests,
            [file] if players else [],
        )

    async def send_list(self) -> None:
        dates, details = await EventFormatter.of(self.visit.tx, self.tr), self.event.details
        tx, players = self.visit.tx, await self._players()
        ways = await sessions.reach_of(tx, players) if tx.links.origin else {}
        reach = {person: reach_text(self.tr, each) for person, each in ways.items()}
        content = exports.entrants_file(self.tr, self.event, players, reach)
        back = self._key(self.tr("🛠 Manage"), ManageAction.MANAGE)
        caption, name = (
            Screen.of(plain(details.title), [back]),
            f"players-{dates.day_of(details)}-{self.event.id}.csv",
        )
        send_document(self.visit.tx, self.visit.place, name, content, caption)

    def _scopes(self) -> Row:
        scopes = {False: self.tr("This date"), True: self.tr("The series")}
        press = ManagePress(action=ManageAction.MANAGE, id=self.event.id)
        keys = [option(label, press.but(series=s), s == self.series) for s, label in scopes.items()]
        return keys if self.event.series else []

    async def _players(self) -> list[Player]:
        return await self.visit.tx.load_all(Player, self.event.people)

    def _key(
        self, label: str, action: ManageAction, style: Style | None = None
    ) -> InlineKeyboardButton:
        press = ManagePress(action=action, id=self.event.id, series=self.series)
        return button(label, press, style)
