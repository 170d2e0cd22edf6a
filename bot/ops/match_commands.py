"""`nardy verify` and `nardy position`."""

from pathlib import Path

from bot.decoding import decode
from bot.errors import StartupError
from rules import NotationError, Variant, format_side
from rules.ids import format_gnu_id, format_xgid, parse_id
from rules.verification import Tampered, verify

_LARGEST_FILE = 2_000_000


def verify_file(path: Path) -> int:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise StartupError(f"{path} is over 2 MB, which no match is.")
        verified = verify(decode(path.read_bytes()))
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
    except Tampered as error:
        print(f"FAILED at {error}.")
        return 1
    score = "{}-{}".format(*verified.score.values())
    print(
        f"OK: every roll follows from the seed and every play is legal (rolls: {verified.rolls})."
    )
    print(f"The score is {score}. Compare this hash with the one shown before the match:")
    print(verified.dice_hash)
    for seed in verified.later_seeds:
        print(f"After {seed.first_roll} rolls a new seed took over. Compare its hash too:")
        print(seed.commitment)
    if not verified.line_checks:
        print("The line checks are missing, so a play may have been swapped for another legal one.")
    return 0


def print_position(text: str, variant: Variant) -> int:
    try:
        situation = parse_id(text, variant)
    except NotationError as error:
        raise StartupError(f"Cannot read that position: {error}.") from None
    mine, theirs = map(format_side, situation.position)
    print(format_xgid(situation), format_gnu_id(situation), sep="\n")
    print(f"on turn: {mine}", f"opponent: {theirs}", sep="\n")
    return 0
