"""All that is needed to draw and word one board for those who read it."""

from dataclasses import dataclass
from functools import cached_property

from bot.locales import Translator
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.table import Table
from bot.matches.view import MatchView, view_of
from bot.play.choices import encode
from bot.storage.store import Transaction
from bot.users import quiet_hours
from bot.users.names import bold, mention
from bot.users.players import Player, Preferences
from rules import BySeat, Seat


@dataclass(frozen=True)
class BoardView:
    table: Table
    board: BoardMessage
    players: BySeat[Player]
    tr: Translator
    night: bool

    @classmethod
    async def of(
        cls, tx: Transaction, table: Table, board: BoardMessage, reader: Seat | None = None
    ) -> "BoardView":
        """Load the view of a board. A shared one is in the language of White, the challenger."""
        white, black = [await tx.load_or_new(Player, each.id) for each in table.sitters.values()]
        players = BySeat(white, black)
        player = players[reader or board.seat or Seat.WHITE]
        night = quiet_hours.is_night(tx.now, await quiet_hours.zone_of(tx, player.id))
        return cls(table, board, players, player.tr, night)

    @cached_property
    def public(self) -> MatchView:
        """The match, without the seed of its dice."""
        return view_of(self.table)

    @property
    def hushed(self) -> bool:
        """Whether to send without a sound. At night only a running clock is worth one."""
        return self.night and not self.table.timed

    @property
    def shared(self) -> bool:
        return self.board.seat is None

    @property
    def near(self) -> Seat:
        """The seat at the bottom of the picture, whose settings the board follows."""
        return self.board.seat or Seat.WHITE

    @property
    def numbering(self) -> Seat:
        """Whose point numbers the picture, the caption and the buttons use."""
        return self.board.seat or self.public.actor or self.near

    @property
    def acting(self) -> bool:
        return self.table.awaits(self.board)

    @property
    def opener(self) -> Seat | None:
        """Whose menu is open, if one is."""
        return None if self.board.panel is Panel.PLAY else self.board.opener

    @property
    def habits(self) -> Preferences:
        """The settings of the player on turn."""
        return self.players[self.public.game.turn].preferences

    @property
    def taps(self) -> str:
        """How the draft was entered. One that comes from a page counts as a tap for each step."""
        steps = encode(self.table.draft)
        return self.board.taps if self.board.taps.lower() == steps else steps

    def is_reader(self, seat: Seat | None) -> bool:
        return seat is not None and seat is self.board.seat

    def name(self, seat: Seat) -> str:
        """A player's name as HTML."""
        return bold(self.table.sitters[seat].name)

    def mention(self, seat: Seat) -> str:
        sitter = self.table.sitters[seat]
        return mention(sitter.id, sitter.name) if self.shared else bold(sitter.name)

    def name_or_you(self, seat: Seat) -> str:
        """A player's name, or "You". It suits labels only: a sentence would need another verb
        form."""
        return bold(self.tr("You")) if self.is_reader(seat) else self.name(seat)

    def to(self, seat: Seat, text: str) -> str:
        """Text that says "you", with the name of whom it means if the board is shared."""
        return f"{self.mention(seat)} · {text}" if self.shared else text


def keys_to_view(table: Table) -> list[str]:
    players = (Player.key(each.id) for each in table.sitters.values())
    return [Table.key(table.id), *players, quiet_hours.HomeZone.key(quiet_hours.HOME)]
