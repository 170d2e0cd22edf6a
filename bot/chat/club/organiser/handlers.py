"""The organiser's commands and buttons."""

from bot.chat import Page, Routes
from bot.chat.club.organiser import (
    announcing,
    club_chats,
    club_editor,
    draft,
    draft_steps,
    guest_list,
    import_presses,
    manage_event,
    people,
    replying,
    team,
    week,
)
from bot.chat.club.presses import (
    AnnouncePress,
    ApplyImport,
    ClubPress,
    DraftPress,
    DropChat,
    Field,
    GuestPress,
    ImportPress,
    ManagePress,
    PersonPress,
    SendMessagePress,
    TeamPress,
)
from bot.chat.visit import Prompt, Visit
from bot.club import organisers
from bot.club.importing import uploads


def add_routes(anyone: Routes) -> None:
    anyone.link(organisers.LINK_PREFIX, team.open_link)
    anyone.update(lambda v: v.bot_added and v.in_channel, lambda v, _: club_chats.join_channel(v))

    on = anyone.for_organisers()
    on.page(Page.NEW_EVENT, draft_steps.begin, "event")
    on.answer(draft.TOPIC, draft_steps.answer)
    on.press(DraftPress, draft_steps.press_draft)
    on.press(ManagePress, manage_event.press_manage)
    on.answer(
        manage_event.TOPIC,
        lambda v, event, _: manage_event.preview_message(v, event, v.written.plain_text),
    )
    on.press(SendMessagePress, manage_event.send_message)
    on.update(lambda visit: visit.file if visit.is_organiser else None, uploads.receive)
    on.press(ApplyImport, import_presses.apply)
    on.press(ImportPress, import_presses.press_preview)

    on.page(Page.WEEK, week.show_week, "week", "admin")
    on.page(Page.EDIT_CLUB, club_editor.begin, "setup")
    on.press(ClubPress, club_editor.press)
    on.update(replying.addressees, replying.take)
    on.press(GuestPress, guest_list.press)
    on.press(PersonPress, people.press)
    on.answer(club_editor.TOPIC, club_editor.answer)
    on.update(_awaiting_attachment, _take_attachment)
    on.page(Page.ORGANISERS, team.show_team, "organisers")
    on.press(TeamPress, team.press)
    on.page(Page.ANNOUNCE, announcing.begin, "announce")
    on.update(announcing.is_awaited, lambda visit, _: announcing.take(visit, visit.written))
    on.press(AnnouncePress, announcing.press)
    on.page(Page.CHATS, club_chats.show_chats)
    on.press(DropChat, club_chats.drop_chat)


def _awaiting_attachment(visit: Visit) -> Prompt | None:
    """The question that a photo or a location answers."""
    if not ((prompt := visit.prompt) and (message := visit.message)):
        return None
    if message.location:
        return visit.asked_about(club_editor.TOPIC)
    for_poster = (prompt.topic, prompt.subject) == (draft.TOPIC, Field.POSTER)
    wanted = for_poster or prompt.topic == club_editor.TOPIC
    return prompt if message.photo and wanted else None


async def _take_attachment(visit: Visit, prompt: Prompt) -> None:
    assert visit.message
    if point := visit.message.location:
        await club_editor.take_point(visit, prompt.subject, point.latitude, point.longitude)
    elif prompt.topic == club_editor.TOPIC:
        await club_editor.take_logo(visit, prompt.subject, visit.photo)
    else:
        await draft_steps.take_poster(visit, visit.photo)
