"""An organiser's side of a conversation."""

from contextlib import suppress
from datetime import timedelta

from bot.chat import Visit, bold
from bot.chat.club import conversations
from bot.chat.club.conversations import REPLY, Sent
from bot.chat.club.presses import PersonAction, PersonPress
from bot.club import questions
from bot.errors import Declined
from bot.storage import Record
from bot.telegram.screens import Screen, button
from bot.users import Player

_MOST_HELD = 20
_LONG_SILENCE = timedelta(hours=12)
"""After it, an organiser may well have forgotten that a conversation is open."""


class HeldReply(Record):
    """What an organiser has sent while it was not certain whom it is for."""

    kind = "heldreply"
    id: int
    messages: list[Sent] = []


def begin(visit: Visit, player: Player) -> None:
    visit.tx.erase(HeldReply, visit.player.id)
    visit.ask(REPLY, str(player.id), lasting=True)
    ask = visit.tr("Type your answer for {name}.", name=bold(player.name))
    back = button(visit.tr("‹ Back"), PersonPress(action=PersonAction.OPEN, person=player.id))
    visit.send(Screen.of(ask, [back]))


def addressees(visit: Visit) -> str:
    """The ids of those whom a message may answer. A reply to someone's message settles it."""
    if _replies(visit):
        return str(PersonPress.unpack(visit.answered_button).person)
    return visit.prompt.subject if visit.prompt and conversations.is_for(visit, REPLY) else ""


async def take(visit: Visit, subject: str) -> None:
    tx, sent, people = visit.tx, conversations.read(visit), [*map(int, subject.split(","))]
    held, since = (
        await tx.load_or_new(HeldReply, visit.player.id),
        visit.prompt and visit.prompt.since,
    )
    unsure = held.messages or len(people) > 1 or (since and visit.at - since > _LONG_SILENCE)
    if not unsure or _replies(visit):
        tx.delete(held)
        await _send(visit, people[0], [sent])
        return
    if len(held.messages) >= _MOST_HELD:
        raise visit.tr.refusal("First pick whom the messages above are for.")
    held.messages.append(sent)
    tx.save(held, timedelta(days=1))
    pick = PersonPress(action=PersonAction.SEND_HELD)
    players = []
    for person in people:
        with suppress(Declined):  # they have erased their data
            players.append((await questions.find_person(visit, person))[0])
    rows = [[button(f"{n}. {p.name}", pick.but(person=p.id))] for n, p in enumerate(players, 1)]
    ask = visit.tr("Someone else has written meanwhile, so I have not sent that. Whom is it for?")
    if len(people) == 1:
        ask = visit.tr(
            "That conversation was a while ago, so I have not sent this. Whom is it for?"
        )
    conversations.go_on(visit, REPLY, subject, ask, *rows)


async def send_held(visit: Visit, person: int) -> None:
    if (held := await visit.tx.load(HeldReply, visit.player.id)) is None:
        raise visit.stale_button()
    visit.tx.delete(held)
    await _send(visit, person, held.messages)


def _replies(visit: Visit) -> bool:
    return conversations.is_said(visit) and visit.answered_button.startswith("who:reply:")


async def _send(visit: Visit, person: int, messages: list[Sent]) -> None:
    for each in messages:
        player = await questions.answer(visit, person, *each)
    text = visit.tr(
        "The message is on its way to {name}. What you send next goes there too.",
        name=bold(player.name),
    )
    waiting = button(visit.tr("Who is waiting"), PersonPress(action=PersonAction.LIST))
    conversations.go_on(visit, REPLY, str(player.id), text, [waiting])
