"""The FIBS rating formula."""

from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True)
class Rating:
    value: float = 1500
    experience: int = 0
    """The lengths of all rated matches played, added up."""

    def chance_against(self, other: "Rating", length: int) -> float:
        return 1 / (10 ** ((other.value - self.value) * sqrt(length) / 2000) + 1)

    def after(self, opponent: "Rating", length: int, *, won: bool) -> "Rating":
        winner, loser = (self, opponent) if won else (opponent, self)
        pace = max(1, 5 - self.experience / 100)
        change = 4 * pace * sqrt(length) * loser.chance_against(winner, length)
        return Rating(self.value + (change if won else -change), self.experience + length)
