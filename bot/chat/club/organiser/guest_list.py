"""An organiser's screen for the guests on an event's lists: giving them places, removing them."""

from bot.chat import Visit, bold
from bot.chat.club.presses import GuestAction, GuestPress, ManageAction, ManagePress
from bot.club import organising, signups
from bot.telegram.screens import Screen, button, in_rows, page_turns
from bot.text import lines, paragraphs
from bot.users import Player
from bot.wording.events import held_back_text

_PAGE = 12


async def press(visit: Visit, pressed: GuestPress) -> Screen:
    tr, event = visit.tr, await signups.find_open(visit, pressed.id)
    if pressed.action is GuestAction.ADMIT:
        await organising.admit_guests(visit, event.id, event.held_back[: pressed.n])
    elif pressed.action is GuestAction.REMOVE:
        await organising.remove_guests(visit, event.id, [pressed.n])
    guests = [each for each in await visit.tx.load_all(Player, event.people) if each.guest]
    page = max(pressed.n, 0) if pressed.action is GuestAction.LIST else 0
    remove = pressed.but(action=GuestAction.REMOVE)
    keys = [button(f"✖️ {each.name}", remove.but(n=each.id)) for each in guests[page * _PAGE :]]
    turns = page_turns(page, len(keys) > _PAGE, lambda n: pressed.but(action=GuestAction.LIST, n=n))
    held = len(event.held_back)
    admit = [button(tr("Give them places"), pressed.but(action=GuestAction.ADMIT, n=held))]
    hint = tr("These signed up on the site as guests. ✖️ takes one off the list.")
    text = paragraphs(
        lines(bold(event.details.title), hint if guests else tr("No guests are on the list.")),
        held_back_text(tr, event) if held else "",
    )
    back = button(tr("‹ Back"), ManagePress(action=ManageAction.LIST, id=event.id))
    return Screen.of(text, admit if held else [], *in_rows(keys[:_PAGE], 2), turns, [back])
