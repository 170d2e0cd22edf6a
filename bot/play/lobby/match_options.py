"""The choices that make a match, and how they are typed after a command."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from aiogram.types import Message

from bot.play.presses import PlanAction, PlanPress
from bot.users.names import display_name
from bot.users.players import Player
from rules import Tempo, Terms, Variant

LENGTHS = range(1, 26)

_TYPED_LENGTH = re.compile(r"(?:(?:до|to)\s*)?([0-9]{1,9})\s*+(?:очк\w*|points?|pts?)?\.?", re.I)
_UNRATED = re.compile(r"unrated|без\s+рейтинга", re.I)
_NUMBER_IN_TALK = re.compile(
    r"(?:(?P<led>^\s*|\b(?:до|to)\s*)|(?<!\S))(?P<number>[-+]?\d[^\s?!]{0,30}?)[,.?!]*+"
    r"(?:\s*(?P<points>очк|points?\b|pts?\b)|(?!\S)(?=\s*(?P<next>\w*)))",
    re.IGNORECASE,
)
_NOT_POINTS = re.compile(
    r"(?:утр|вечер|ноч|час|мин|сек|числ|челов|игрок|руб|янв|фев|март|апр|июн|июл|авг|сен|окт|ноя"
    r"|дек|hour|min|sec|tonight|people|player)\w*|дня|дней|мая|ч|[ap]m|o",
    re.IGNORECASE,
)
"""The words after which a number is a time, a date or a count of something else."""
_USERNAME = re.compile(r"@(\w{1,32})", re.ASCII)


@dataclass(frozen=True)
class Setup:
    variant: Variant = Variant.LONG
    length: int = 3
    tempo: Tempo = Tempo.RELAXED
    """The chosen clock. It is remembered even while the chosen game has only one."""
    cube: bool = True
    rated: bool = True

    @classmethod
    def of(cls, press: PlanPress) -> "Setup":
        return cls(press.variant, press.length, press.tempo, press.cube, press.rated)

    @property
    def played_tempo(self) -> Tempo:
        tempos = self.variant.rules.tempos
        return self.tempo if self.tempo in tempos else tempos[0]

    def terms(self, delay_seconds: int) -> Terms:
        control = self.played_tempo.control(self.length, timedelta(seconds=delay_seconds))
        return Terms(self.variant, self.length, control, self.cube)

    def press(self, deed: PlanAction, person: int = 0) -> PlanPress:
        return PlanPress(deed=deed, person=person, **vars(self))

    def with_typed(self, typed: str) -> "Setup":
        """This setup with a typed length. A length of 0 stands for text that is not a number."""
        if _UNRATED.search(typed):
            return replace(self, rated=False).with_typed(_UNRATED.sub("", typed))
        if not (typed := typed.strip(" ,\n\t\N{NO-BREAK SPACE}")):
            return self
        found = _TYPED_LENGTH.fullmatch(typed)
        return replace(self, length=int(found[1]) if found else 0)


def quick_setup(player: Player, variant: Variant) -> Setup:
    """What a menu starts: one plain game, unless the player has chosen matches with the cube."""
    return Setup(variant) if player.preferences.cube_match else Setup(variant, 1, cube=False)


@dataclass(frozen=True)
class Invitee:
    """The one person who may accept. A typed mention gives only a username."""

    name: str
    id: int | None = None
    username: str | None = None

    def fits(self, player_id: int, username: str | None) -> bool:
        return self.id == player_id if self.id else self.username == (username or "").lower()


def read_command(message: Message, typed: str) -> tuple[Invitee | None, str]:
    """Whom a command mentions or answers, and what it says of the length."""
    aim, rest = _read_aim(message, typed)
    if message.chat.id < 0 and re.search(r"[^\W\d]", _UNRATED.sub("", rest)):
        # In a group a challenge often comes with a few words for the others.
        return aim, " ".join([*_lengths_in_talk(rest), *_UNRATED.findall(rest)])
    return aim, rest.replace("?", "").replace("!", "") if message.chat.id < 0 else rest


def _lengths_in_talk(text: str) -> Iterator[str]:
    """The numbers that come first, follow "to" or precede "points", and are not times.

    One with an alternative is left unreadable, so that the player is asked.
    """
    for found in _NUMBER_IN_TALK.finditer(_UNRATED.sub("", text)):
        is_time = re.match(r"\d+[:.]\d\d", found["number"]) or _NOT_POINTS.fullmatch(
            found["next"] or ""
        )
        if found["points"] or (found["led"] is not None and not is_time):
            yield found["number"] + " or" * (found["next"] in ("или", "or"))


def _read_aim(message: Message, typed: str) -> tuple[Invitee | None, str]:
    for entity in message.entities or []:
        if entity.user:
            name = entity.extract_from(message.text or "")
            return Invitee(display_name(entity.user), entity.user.id), typed.replace(name, "", 1)
    if found := _USERNAME.search(typed):
        return Invitee(found[0], username=found[1].lower()), typed.replace(found[0], "", 1)
    answered = message.reply_to_message
    author = answered.from_user if answered and not answered.sender_chat else None
    if author and not author.is_bot and message.from_user and author.id != message.from_user.id:
        return Invitee(display_name(author), author.id), typed
    return None, typed
