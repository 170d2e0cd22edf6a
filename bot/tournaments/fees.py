"""What the entrants have paid. An event's fee is free text, whose first number is the usual one."""

import re

from bot.club.prices import CURRENCY
from bot.tournaments.record import Tournament

_AMOUNT = re.compile(
    r"(?<![\d.,])(?P<sum>\d{1,3}(?:\s\d{3})+|\d{1,7})(?!\d|[.,]\d|\s*(?:лет|год|years?))",
    re.IGNORECASE,
)
_CURRENCY = re.compile(CURRENCY, re.IGNORECASE)


def usual_amount(tournament: Tournament) -> int | None:
    found = _AMOUNT.search(tournament.details.fee)
    return int("".join(found["sum"].split())) if found else None


def currency(tournament: Tournament) -> str:
    found = _CURRENCY.search(tournament.details.fee)
    return ("₽" if found[0][0].isalpha() else found[0]) if found else ""


def total(tournament: Tournament) -> int | None:
    """None if someone has paid an amount that is not known."""
    usual = usual_amount(tournament)
    paid = [usual if e.amount is None else e.amount for e in tournament.entrants if e.paid]
    return None if None in paid or not (paid or usual) else sum(filter(None, paid))
