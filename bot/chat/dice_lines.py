"""What proves the dice fair: the seeds, their hashes and the players' phrases."""

from html import escape

from bot.locales import Translator
from bot.text import lines
from rules import BySeat, Dice, Seat


def phrase_lines(phrases: BySeat[str], names: BySeat[str]) -> str:
    """A line for each player who has mixed a phrase into the dice. The names are HTML."""
    added = (seat for seat in Seat if phrases[seat])
    # A phrase is copied to check the dice, so it gets no direction marks.
    return lines(*(f"✍️ {names[seat]}: <code>{escape(phrases[seat])}</code>" for seat in added))


def seed_lines(tr: Translator, dice: Dice, *, revealed: bool) -> str:
    """The hash of each of a match's seeds and, if they are `revealed`, the seeds."""
    said = []
    for number, seed in enumerate(dice.seeds):
        title = tr("The hash shown before the first roll:")
        if number:
            title = tr("The hash of the seed for roll {n} onwards:", n=seed.first_roll + 1)
        said.append(f"{title} <code>{seed.commitment}</code>")
        if revealed:
            said.append(tr("Dice seed:") + f" <code>{seed.text}</code>")
    return "\n".join(said)
