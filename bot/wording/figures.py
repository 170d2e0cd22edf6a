"""Which figures stand beside the plays of a list, so that they bear out its order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeAlias

from bot.coach.reviews import ListedPlay
from engine.verdicts import Ranked
from rules import Situation, WinKind

Judged: TypeAlias = Ranked | ListedPlay

_RISK_WORTH_TELLING = 0.04


@dataclass(frozen=True)
class Figures:
    """A play's chances in per cent, as rounded. One that is not shown is None."""

    win: Decimal
    mars: Decimal | None
    risk: Decimal | None
    hidden_gap: float | None = None
    """If by these figures it seems better than a play above it, the equity that it is behind."""


def figures_of(situation: Situation, plays: Sequence[Judged]) -> list[Figures]:
    """The figures of plays given in any order. A mars is shown only where it counts, and its risk
    and tenths of a per cent only where they tell plays apart."""
    order = sorted(range(len(plays)), key=lambda n: _cost(plays[n]))
    ranked = [plays[n] for n in order]
    risks = [each.lost_mars or 0 for each in plays]
    risk_differs = max(risks) - min(risks) >= _RISK_WORTH_TELLING
    tried = [
        _rounded(situation, ranked, digits, with_risk=with_risk)
        for digits, with_risk in ((0, risk_differs), (0, True), (1, True))
    ]
    plainest = min(tried, key=lambda figures: sum(e.hidden_gap is not None for e in figures))
    return [plainest[order.index(n)] for n in range(len(plays))]


def _cost(play: Judged) -> float:
    return -play.equity if isinstance(play, Ranked) else play.cost


def _rounded(
    situation: Situation, ranked: list[Judged], digits: int, *, with_risk: bool
) -> list[Figures]:
    def percent(chance: float | None) -> Decimal | None:
        return None if chance is None else round(Decimal(100 * max(chance, 0)), digits)

    can_win, can_lose = (
        situation.at_stake(WinKind.MARS, seat) for seat in (situation.turn, situation.turn.other)
    )
    above: list[Figures] = []
    for play in ranked:
        own = Figures(
            round(Decimal(100 * max(play.win, 0)), digits),
            percent(play.mars) if can_win else None,
            percent(play.lost_mars) if can_lose and with_risk else None,
        )
        if above and not (can_win or can_lose or situation.cube_is_live):
            # Only winning matters, so a rise is noise, which an older stored review may hold.
            own = replace(own, win=min(own.win, above[-1].win))
        gaps = [
            _cost(play) - _cost(better)
            for better, shown in zip(ranked, above, strict=False)
            if play.mars is not None and not _bears_out(situation, shown, own)
        ]
        above.append(replace(own, hidden_gap=max(gaps, default=None)))
    return above


def _bears_out(situation: Situation, better: Figures, worse: Figures) -> bool:
    """Whether the better play wins as often, or shows marses enough to make up for it."""
    if (fewer_wins := worse.win - better.win) <= 0:
        return True
    won, saved = (better.mars or 0) - (worse.mars or 0), (worse.risk or 0) - (better.risk or 0)
    if situation.length:
        # At some scores one side's mars is worth a whole win, and the other's next to nothing.
        return max(won, saved, won + saved) >= fewer_wins
    return won + saved >= 2 * fewer_wins
