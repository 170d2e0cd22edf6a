"""What the commands that answer JSON lines share."""

import json
import sys
from codecs import BOM_UTF8
from collections.abc import Callable

from pydantic import ValidationError

from rules import NotationError


class BadLine(ValueError):
    pass


def answer_lines(answer: Callable[[bytes], str], *, as_json: bool) -> int:
    """Print an answer or an error for each line of standard input, and return the exit status."""
    status, lines = 0, (each.removeprefix(BOM_UTF8).strip() for each in sys.stdin.buffer)
    for line in filter(None, lines):
        try:
            text = answer(line)
        except (ValidationError, NotationError, BadLine) as error:
            status, cause = 1, str(error)
            if isinstance(error, ValidationError):
                causes = (f"{(e['loc'] or ['line'])[0]}: {e['msg']}" for e in error.errors())
                cause = "; ".join(causes)
            text = json.dumps({"error": cause}) if as_json else f"error: {cause}"
        print(text, flush=True)
    return status
