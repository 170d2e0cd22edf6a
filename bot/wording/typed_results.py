"""What came of results that were typed, in words."""

from bot.locales import Translator
from bot.text import first_lines, left_to_right, lines, paragraphs, shortened
from bot.tournaments.entrant_names import pairing_text
from bot.tournaments.typed_results import Meant, Taken

MOST_ASKED = 12

_MOST_RECORDED = 16
_MOST_REFUSED = 5


def taken_text(tr: Translator, taken: Taken) -> str:
    recorded = [pairing_text(e.context, tr, e.pairing, e.outcome, 22) for e in taken.recorded]
    refused = [
        f"«{left_to_right(shortened(line, 40))}»: {shortened(why, 140)}"
        for line, why in taken.refused
    ]
    return paragraphs(
        _listed(tr, tr("✅ Recorded: {result}", result=len(recorded)), recorded, _MOST_RECORDED),
        _listed(tr, tr("⚠️ Not recorded: {n}", n=len(refused)), refused, _MOST_REFUSED),
        example_text(tr) if refused else "",
    )


def example_text(tr: Translator) -> str:
    return tr("Type a result like this: «Ann Bob 7:3» or «table 2 7:3».")


def meant_label(tr: Translator, meant: Meant, *, titled: bool = False) -> str:
    context, played, pairing, outcome = meant
    values = {"n": played.number, "result": pairing_text(context, tr, pairing, outcome, 14)}
    label = tr("Round {n}: {result}", **values)
    if pairing.outcome:
        label = tr("Correct round {n}: {result}", **values)
    return f"{shortened(context.tournament.details.title, 24)} · {label}" if titled else label


def _listed(tr: Translator, title: str, texts: list[str], most: int) -> str:
    return lines(title, first_lines(tr, texts, most)) if texts else ""
