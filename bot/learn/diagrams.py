"""The pictures that explain topics, as read from `diagrams.toml`."""

from functools import cache

from pydantic import TypeAdapter

from bot.games import GAMES
from bot.learn.lessons import Data, Words, read_toml
from rules import LegalPlays, Play, Roll, Variant, format_play, parse_position


class Diagram(Data):
    boards: dict[Variant, tuple[str, str]]
    """White's checkers and Black's, before the play."""
    caption: Words
    dice: Roll | None = None
    play: str = ""
    """A legal play of White's, which is shown made and marked with arrows."""
    arrows_only: bool = False
    """The dice of the play are not shown."""
    ringed: tuple[int, ...] = ()
    banner: Words | None = None
    score: tuple[int, int] | None = None
    doubled: bool = False

    def played(self, game: Variant) -> Play:
        """The play and the position that is shown. With no dice it has no steps."""
        position = parse_position(game, *self.boards[game])
        if self.dice is None:
            return Play((), position)
        plays = LegalPlays(game, position, self.dice).plays
        return {format_play(each.steps): each for each in plays}[self.play]


@cache
def diagrams() -> dict[str, dict[Variant, Diagram]]:
    """By topic, and then by game in the usual order."""
    listed = TypeAdapter(dict[str, list[Diagram]]).validate_python(read_toml("diagrams.toml"))
    return {
        topic: {game: each for game in GAMES for each in own if game in each.boards}
        for topic, own in listed.items()
    }
