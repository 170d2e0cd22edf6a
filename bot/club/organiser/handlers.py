"""The organiser's commands and buttons. Every one of them passes the same check."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiogram import Bot, F, Router
from aiogram.filters import CommandObject
from aiogram.types import Document, Message, TelegramObject

from bot.chat.navigation import Answers, InPrivate, Page, route
from bot.chat.visit import Declined, Visit
from bot.club import screens
from bot.club.clubfile import Club
from bot.club.organiser import draft, draft_steps, import_schedule, import_undo, manage_event
from bot.club.presses import (
    ApplyImport,
    DraftPress,
    Field,
    ImportAction,
    ImportPress,
    ManagePress,
    SendLetter,
)

router = Router(name="organiser")


async def only_organisers(
    handler: Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]],
    event: TelegramObject,
    supplies: dict[str, Any],
) -> Any:
    visit: Visit = supplies["visit"]
    if not screens.is_organiser(visit):
        raise Declined(
            visit.tr(
                "Only the club's organisers can do that. One of them can send you a link to join."
            )
        )
    return await handler(event, supplies)


router.message.middleware(only_organisers)
router.callback_query.middleware(only_organisers)


def _is_schedule(message: Message, visit: Visit) -> bool:
    name = (message.document.file_name or "") if message.document else ""
    return screens.is_organiser(visit) or name.lower().endswith((".csv", ".ics", ".xlsx"))


@route(router, Page.NEW_EVENT, "event")
async def add(_: object, visit: Visit, club: Club, command: CommandObject | None = None) -> None:
    await draft_steps.begin(visit, club, (command.args or "") if command else "")


@router.message(Answers(draft.TOPIC))
async def fill_in(_: object, subject: str, answer: str, visit: Visit, club: Club) -> None:
    await draft_steps.answer(visit, club, Field(subject), answer)


@router.callback_query(DraftPress.filter(), InPrivate())
async def press_draft(_: object, callback_data: DraftPress, visit: Visit, club: Club) -> None:
    await draft_steps.press_draft(visit, club, callback_data)


@router.callback_query(ManagePress.filter(), InPrivate())
async def manage(_: object, callback_data: ManagePress, visit: Visit, club: Club) -> None:
    await manage_event.press_manage(visit, club, callback_data)


@router.message(Answers(manage_event.TOPIC))
async def write(_: object, subject: str, answer: str, visit: Visit) -> None:
    await manage_event.preview_letter(visit, subject, answer)


@router.callback_query(SendLetter.filter(), InPrivate())
async def send(_: object, callback_data: SendLetter, visit: Visit) -> None:
    await manage_event.send_letter(visit, callback_data.token)


@router.message(F.document.as_("document"), InPrivate(), _is_schedule)
async def upload(_: object, document: Document, bot: Bot, visit: Visit, club: Club) -> None:
    if (document.mime_type or "").startswith("image/"):
        raise Declined(visit.tr("Send a picture as a photo, not as a file."))
    await import_schedule.preview(visit, club, bot, document)


@router.callback_query(ApplyImport.filter(), InPrivate())
async def apply_import(_: object, callback_data: ApplyImport, visit: Visit, club: Club) -> None:
    await import_schedule.apply(visit, club, callback_data.token)


@router.callback_query(ImportPress.filter(), InPrivate())
async def press_import(_: object, callback_data: ImportPress, visit: Visit, club: Club) -> None:
    if callback_data.action in (ImportAction.ASK_TO_UNDO, ImportAction.UNDO):
        confirmed = callback_data.action is ImportAction.UNDO
        await import_undo.undo(visit, callback_data.token, confirmed=confirmed)
    else:
        await import_schedule.press_preview(visit, club, callback_data)
