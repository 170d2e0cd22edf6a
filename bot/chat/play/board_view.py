"""All that is needed to draw and word one board for those who read it."""

from dataclasses import dataclass
from functools import cached_property

from bot.chat.html import HTML, bold, mention
from bot.links import Links
from bot.matches.board_message import BoardMessage, Panel
from bot.matches.early_exits import free_exits_left
from bot.matches.options import Option, options
from bot.matches.step_codes import encode
from bot.matches.table import Table, load_players
from bot.matches.view import view_of
from bot.storage import Transaction
from bot.users import Player, Preferences, quiet_hours
from bot.wording.match import MatchText
from rules import BySeat, Seat


@dataclass(frozen=True)
class BoardView(MatchText):
    board: BoardMessage
    players: BySeat[Player]
    night: bool
    moved: bool
    link: str
    links: Links
    free_exits: int | None = None
    """Those of the player who is asked whether to resign, or who has yet to begin."""

    @classmethod
    async def of(
        cls, tx: Transaction, table: Table, board: BoardMessage, reader: Seat | None = None
    ) -> "BoardView":
        """Load the view of a board. A shared one is in the language of White, the challenger."""
        players = await load_players(tx, table)
        player = players[reader or board.seat or Seat.WHITE]
        text = view_of(table, board.seat or table.match.actor), player.tr, HTML, board.seat
        night = await quiet_hours.is_night_for(tx, player.id)
        asked = board.opener if board.panel is Panel.RESIGN else None if table.begun else board.seat
        exits = (await free_exits_left(tx, table, players))[asked] if asked else None
        return cls(*text, board, players, night, table.moved, table.link, tx.links, exits)

    @cached_property
    def options(self) -> list[Option]:
        """What its reader may do or, on a shared board, either player."""
        seats = [seat for seat in Seat if self.reader in (seat, None)]
        return [each for seat in seats for each in options(self.match, seat)]

    @property
    def silent(self) -> bool:
        """Whether to send without a sound. At night only a running clock is worth one."""
        return self.night and not self.match.timed

    @property
    def shared(self) -> bool:
        return self.board.seat is None

    @property
    def near(self) -> Seat:
        """The seat at the bottom of the picture, whose settings the board follows."""
        return self.board.seat or Seat.WHITE

    @property
    def acting(self) -> bool:
        return self.match.awaited is not None and self.reader in (self.match.awaited, None)

    @property
    def opener(self) -> Seat | None:
        """Whose menu is open, if one is."""
        return None if self.board.panel is Panel.PLAY else self.board.opener

    @property
    def habits(self) -> Preferences:
        """The settings of the player on turn."""
        return self.players[self.match.game.turn].preferences

    @property
    def opens_on_page(self) -> bool:
        """Whether this is a newcomer's own board, and there is a page to play on by touch."""
        player = self.players[self.near]
        return bool(self.links.origin) and not (self.shared or player.handle or player.tips_read)

    @property
    def taps(self) -> str:
        """How the draft was entered. One that comes from a page counts as a tap for each step."""
        steps = encode(self.match.draft)
        return self.board.taps if self.board.taps.lower() == steps else steps

    def mention(self, seat: Seat) -> str:
        seated = self.match.players[seat]
        return mention(seated.id, seated.name) if self.shared else bold(seated.name)

    def to(self, seat: Seat, text: str) -> str:
        """Text that says "you", with the name of whom it means if the board is shared."""
        return f"{self.mention(seat)} · {text}" if self.shared else text


def keys_to_view(table: Table) -> list[str]:
    players = (Player.key(each.id) for each in table.players.values())
    return [Table.key(table.id), *players, quiet_hours.HomeZone.key(quiet_hours.HOME)]
