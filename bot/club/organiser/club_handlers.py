"""The organiser's commands and buttons for the club itself. All but two pass the same check."""

from aiogram import F, Router
from aiogram.filters import JOIN_TRANSITION, ChatMemberUpdatedFilter, MagicData
from aiogram.types import Location, Message

from bot.chat.navigation import Answers, Follows, InPrivate, Page, route
from bot.chat.visit import Visit
from bot.club import organisers
from bot.club.clubfile import Club
from bot.club.organiser import bulletins, club_editor, draft, draft_steps, people, team, week
from bot.club.organiser.handlers import only_organisers
from bot.club.presses import BulletinPress, ClubPress, DropChat, Field, PersonPress, TeamPress
from bot.telegram.screens import Screen

open_router = Router(name="becoming an organiser")
router = Router(name="club organiser")
router.message.middleware(only_organisers)
router.callback_query.middleware(only_organisers)


@open_router.message(Follows(organisers.LINK_PREFIX))
async def become_organiser(_: object, payload: str, visit: Visit, club: Club) -> None:
    tr = visit.tr
    if not await team.open_link(visit, payload):
        await week.show_week(
            visit, tr("You are an organiser already, so I have not used that link.")
        )
    elif club.name:
        await week.show_week(visit, tr("✅ You are now an organiser. /week opens this screen."))
    else:
        visit.send(Screen(tr("✅ You are now an organiser. A few questions will set up the club.")))
        await club_editor.begin(visit)


@open_router.my_chat_member(ChatMemberUpdatedFilter(JOIN_TRANSITION), F.chat.type == "channel")
async def added_to_channel(_: object, visit: Visit) -> None:
    await bulletins.join_channel(visit)


def _awaits_attachment(_: object, visit: Visit) -> bool | dict[str, str]:
    prompt = visit.prompt
    wanted = prompt and (
        prompt.topic in (club_editor.TOPIC, bulletins.TOPIC)
        or (prompt.topic, prompt.subject) == (draft.TOPIC, Field.POSTER)
    )
    return {"topic": prompt.topic, "subject": prompt.subject} if prompt and wanted else False


def _replies_to_person(message: Message, visit: Visit) -> bool | dict[str, str]:
    """Matches a reply to a message about someone's enquiry, and hands over their id."""
    text = message.text or "/"
    if not visit.answered_button.startswith("who:reply:") or text.startswith("/"):
        return False
    return {"subject": str(PersonPress.unpack(visit.answered_button).person), "answer": text}


@route(router, Page.WEEK, "week", "admin")
async def show_week(_: object, visit: Visit) -> None:
    await week.show_week(visit)


@route(router, Page.EDIT_CLUB, "setup")
async def edit_club(_: object, visit: Visit) -> None:
    await club_editor.begin(visit)


@router.callback_query(ClubPress.filter(), InPrivate())
async def press_club(_: object, callback_data: ClubPress, visit: Visit) -> None:
    await club_editor.press(visit, callback_data)


@router.message(InPrivate(), _replies_to_person)
@router.message(Answers(people.TOPIC))
async def reply(_: object, subject: str, answer: str, visit: Visit) -> None:
    await people.reply(visit, int(subject), answer)


@router.message(Answers(club_editor.TOPIC))
async def answer_club(_: object, subject: str, answer: str, visit: Visit) -> None:
    await club_editor.answer(visit, subject, answer)


@router.message(F.photo[-1].file_id.as_("file_id"), _awaits_attachment)
async def photo(
    message: Message, file_id: str, topic: str, subject: str, visit: Visit, club: Club
) -> None:
    if topic == club_editor.TOPIC:
        await club_editor.take_logo(visit, subject, file_id)
    elif topic == bulletins.TOPIC:
        await bulletins.take(visit, message.caption or "", file_id)
    else:
        await draft_steps.take_poster(visit, club, file_id)


@router.message(
    F.location.as_("point"), _awaits_attachment, MagicData(F.topic == club_editor.TOPIC)
)
async def location(_: object, point: Location, subject: str, visit: Visit) -> None:
    await club_editor.take_point(visit, subject, point.latitude, point.longitude)


@route(router, Page.ORGANISERS, "organisers")
async def show_team(_: object, visit: Visit) -> None:
    await team.show_team(visit)


@router.callback_query(TeamPress.filter(), InPrivate())
async def press_team(_: object, callback_data: TeamPress, visit: Visit) -> None:
    await team.press(visit, callback_data)


@router.callback_query(PersonPress.filter(), InPrivate())
async def press_person(_: object, callback_data: PersonPress, visit: Visit) -> None:
    await people.press(visit, callback_data)


@route(router, Page.ANNOUNCE, "announce")
async def announce(_: object, visit: Visit) -> None:
    bulletins.begin(visit)


@router.message(Answers(bulletins.TOPIC))
async def announcement_text(_: object, answer: str, visit: Visit) -> None:
    await bulletins.take(visit, answer)


@router.callback_query(BulletinPress.filter(), InPrivate())
async def press_bulletin(_: object, callback_data: BulletinPress, visit: Visit) -> None:
    await bulletins.press(visit, callback_data)


@route(router, Page.CHATS)
async def show_chats(_: object, visit: Visit) -> None:
    await bulletins.show_chats(visit)


@router.callback_query(DropChat.filter(), InPrivate())
async def drop_chat(_: object, callback_data: DropChat, visit: Visit) -> None:
    await bulletins.drop_chat(visit, callback_data)
