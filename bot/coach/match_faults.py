"""Why a match file, or the rest of one, cannot be reviewed, in words."""

from bot.locales import Translator
from rules.recorded_match import LONGEST_MATCH, MOST_ENTRIES, Fault


def fault_text(tr: Translator, fault: Fault) -> str:
    return {
        Fault.NO_MATCH: tr(
            "I found no match in that file. Export the whole match as .mat, .txt or .sgf, and send "
            "it again."
        ),
        Fault.NO_MOVES: tr("That match has no moves, so there is nothing to review."),
        Fault.XG_FORMAT: tr(
            "I cannot read eXtreme Gammon's own format. Open the match there, choose “File → "
            "Export → Match to Text File”, and send me that file."
        ),
        Fault.UNREADABLE: tr("I cannot read it."),
        Fault.OTHER_GAME: tr("I review only long nardy, short nardy and sprint."),
        Fault.ILLEGAL_PLAY: tr("That is no legal move with those dice."),
        Fault.OUT_OF_TURN: tr("A move is out of turn, or one before it is missing."),
        Fault.ILLEGAL_DOUBLE: tr("That double is not allowed here."),
        Fault.WRONG_SCORE: tr("At that score the match is already over."),
        Fault.WRONG_POSITION: tr("The position that is set up there is impossible."),
        Fault.SECOND_MATCH: tr("Another match begins there. Send it as a file of its own."),
        Fault.TOO_LONG: tr(
            "The match is too long: the limits are {points} points and {moves} moves.",
            points=LONGEST_MATCH,
            moves=MOST_ENTRIES,
        ),
    }[fault]
