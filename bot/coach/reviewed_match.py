"""A match that can be reviewed: one played here, or one sent as a file."""

from dataclasses import dataclass
from datetime import datetime

from bot.coach.match_reading import match_in
from bot.coach.reviews import entries_of
from bot.errors import Declined
from bot.history.archives import Archive, find_own
from bot.history.player_stats import names_of
from bot.locales import Translator
from bot.storage import Record, Transaction
from bot.text import shortened
from bot.users import Player
from bot.users.names import colour_name, legible
from bot.users.sent_files import FileRefused
from rules import BySeat, Seat, Variant
from rules.recorded_match import MatchFile
from rules.transcript import Entry

FILE_PREFIX = "file_"

_LONGEST_NAME = 24


class SentMatch(Record):
    """A match file that a player has sent. Its text is empty until it has been fetched and read."""

    kind = "sentmatch"

    id: str
    sender: int
    file_id: str = ""
    """What Telegram knows it by. One from the site has none."""
    name: str = ""
    """The file's name and, once it is read, its players'."""
    at: datetime | None = None
    quiet: bool = False
    """It needs no answer if it is no match."""
    refusal: FileRefused | None = None
    """Why one from the site is not reviewed."""
    text: str = ""
    claimed: Seat | None = None
    """The side that the sender says was theirs."""

    @property
    def unread(self) -> bool:
        return not (self.text or self.refusal)

    def claim(self, tx: Transaction, seat: Seat | None) -> None:
        self.claimed = seat
        tx.rewrite(self)

    async def read(self) -> MatchFile:
        return await match_in(self.text)


@dataclass(frozen=True)
class ReviewedMatch:
    """A match as one reader sees it."""

    id: str
    variant: Variant
    length: int
    names: BySeat[str]
    seat: Seat
    """The reader's seat, or White for a file in which they have claimed none."""
    games: list[list[Entry]]
    archive: Archive | None
    claimed: Seat | None = None
    """The side of a file that its sender says was theirs."""
    file: MatchFile | None = None
    """The file as it was read, with what was left out or assumed."""

    @classmethod
    async def find(cls, tx: Transaction, reader: Player, match_id: str) -> "ReviewedMatch":
        tr = reader.tr
        if match_id.startswith(FILE_PREFIX):
            if not (sent := await own_file(tx, reader, match_id)).text:
                raise no_such_file(tr)
            file = await sent.read()
            # An earlier release judged its files without the Jacoby rule, whatever they said.
            reading = file if sent.at else None
            names, seat = names_in(tr, file), sent.claimed or Seat.WHITE
            return cls(
                match_id,
                file.variant,
                file.length,
                names,
                seat,
                file.games,
                None,
                sent.claimed,
                reading,
            )
        archive, seat = await find_own(tx, reader, match_id)
        games = [game.entries for game in (await archive.record()).games]
        names = BySeat(*await names_of(tx, tr, archive.who))
        return cls(match_id, archive.game, archive.to, names, seat, games, archive)

    @property
    def entries(self) -> list[Entry]:
        return [entry for game in self.games for entry in game]


async def entries_to_review(tx: Transaction, match_id: str) -> list[Entry]:
    """A match's entries, whoever asks. Empty if it is gone."""
    if archive := await tx.load(Archive, match_id):
        return entries_of(await archive.record())
    sent = await tx.load(SentMatch, match_id)
    games = (await sent.read()).games if sent and sent.text else ()
    return [each for game in games for each in game]


async def own_file(tx: Transaction, reader: Player, match_id: str) -> SentMatch:
    if (sent := await tx.load(SentMatch, match_id)) is None:
        raise no_such_file(reader.tr)
    if sent.sender != reader.id:
        raise reader.tr.refusal("Only whoever sent that file can open its review.")
    return sent


def no_such_file(tr: Translator) -> Declined:
    return tr.refusal("I no longer have that file. Send it again.")


def names_in(tr: Translator, file: MatchFile) -> BySeat[str]:
    """The players' names as they are shown. Colours stand for two that cannot be told apart."""
    names = BySeat(*(shortened(legible(name), _LONGEST_NAME) for name in file.names.values()))
    return BySeat(*(names[s] * (names.white != names.black) or colour_name(tr, s) for s in Seat))
