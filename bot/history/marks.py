"""The errors that a review has found, as a replay marks them."""

from bot.storage import Record


class Marks(Record):
    kind = "marks"

    id: str
    costs: dict[int, float] = {}
    """The equity lost by each turn with an error. Turns are counted from 0 through all games."""

    def around(self, turn: int) -> tuple[int | None, int | None]:
        """The nearest errors before and after a turn."""
        earlier, later = (n for n in self.costs if n < turn), (n for n in self.costs if n > turn)
        return max(earlier, default=None), min(later, default=None)
