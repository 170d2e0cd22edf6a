"""The dice of a match or of a history, as a table and in plain words."""

from collections import Counter
from typing import NamedTuple

from bot.history.dice_counts import DiceHistory
from bot.locales import Translator
from bot.text import lines
from rules import BySeat, Seat
from rules.dice import FACES
from rules.luck import Throws, gap, rolls_of, throws_of
from rules.transcript import MatchRecord

_USUAL = 1 / 3
"""A gap that chance gives at least so often is no luck worth the name."""
_RAREST_NAMED = 100


class DiceReport(NamedTuple):
    title: str
    verdict: str
    rows: list[tuple[str, ...]]
    """A label and the figures of two sides. The first row names the sides."""


def match_report(tr: Translator, record: MatchRecord, names: BySeat[str]) -> DiceReport:
    """One match's luck, in columns called by colour. The names are marked up already."""
    white, black = throws_of(record).values()
    ahead = (tr("{name} had the better dice.", name=name) for name in names.values())
    rows = [("", tr("White"), tr("Black")), *_rows(tr, white, black)]
    return DiceReport(tr("Luck"), _verdict(tr, white, black, *ahead), rows)


def history_report(tr: Translator, history: DiceHistory) -> DiceReport:
    title = tr.plural(
        "Luck in your last {n} match", "Luck in your last {n} matches", history.matches
    )
    ahead = tr("You have had the better dice."), tr("Your opponents have had the better dice.")
    rows = [("", tr("You"), tr("Others")), *_rows(tr, history.own, history.others)]
    return DiceReport(title, _verdict(tr, history.own, history.others, *ahead), rows)


def faces_report(tr: Translator, record: MatchRecord) -> DiceReport:
    faces = [Counter(face for roll in rolls_of(record, seat) for face in roll) for seat in Seat]
    rows = [(str(face), *(str(counts[face]) for counts in faces)) for face in FACES]
    return DiceReport(tr("How often each number fell"), "", [("", tr("White"), tr("Black")), *rows])


def method_text(tr: Translator) -> str:
    return tr(
        "Fair dice give a double once in six rolls, and about 8.2 pips a roll. Opening rolls are "
        "left out. Pips are not all of luck: the right number at the right time counts too."
    )


def _rows(tr: Translator, *sides: Throws) -> list[tuple[str, ...]]:
    expected = tr("expected")
    return [
        (tr("rolls"), *(str(each.rolls) for each in sides)),
        (tr("doubles"), *(str(each.doubles) for each in sides)),
        (f" {expected}", *(f"{each.expected_doubles:.0f}" for each in sides)),
        (tr("pips thrown"), *(str(each.pips) for each in sides)),
        (f" {expected}", *(f"{each.expected_pips:.0f}" for each in sides)),
    ]


def _verdict(tr: Translator, own: Throws, other: Throws, ahead: str, behind: str) -> str:
    if not (own.rolls and other.rolls):
        return tr("There were too few rolls to speak of luck.")
    pips, chance = gap(own, other)
    if chance >= _USUAL:
        return tr("The dice were about even: any gap is no more than chance usually gives.")
    how_often = tr("Fair dice give so large a gap less than once in {n} times.", n=_RAREST_NAMED)
    if chance * _RAREST_NAMED >= 1:
        how_often = tr(
            "Fair dice give so large a gap about once in {n} times.", n=round(1 / chance)
        )
    return lines(ahead if pips > 0 else behind, how_often)
