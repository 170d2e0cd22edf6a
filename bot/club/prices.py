"""Prices and fees, which are free text."""

import re

CURRENCY = r"[₽$€£₸֏₾]|(?<![^\W\d])(?:руб\w*\.?|р\b\.?|rub\w*)"
_NUMBER = r"\d+(?:\s\d{3})*(?:[.,]\d+)?"
_SUM = re.compile(
    rf"(?P<before>[$€£]\s?){_NUMBER}|{_NUMBER}(?P<after>\s*(?:{CURRENCY}))", re.IGNORECASE
)


def with_currency(old: str, typed: str) -> str:
    """A changed price. A bare number replaces only the sum, so that the currency stays."""
    if not (re.fullmatch(_NUMBER, typed) and (sums := [*_SUM.finditer(old)])):
        return typed
    new = f"{sums[0]['before'] or ''}{typed}{sums[0]['after'] or ''}"
    return old.replace(sums[0][0], new) if len(sums) == 1 else new
