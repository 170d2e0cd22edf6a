"""A player's options as the buttons and the menu of their page."""

from bot.matches.actions import AutoRoll, Request, Resign
from bot.matches.options import Extra, Option, options
from bot.matches.set_phrases import phrases
from bot.users import Preferences
from bot.web.messages import Json, page_button
from bot.wording.match import MatchText
from bot.wording.terms import phrases_switch_label, points_text
from rules import Call

_MAIN = (Call.DOUBLE, Call.PASS, Call.REFUSE)
_PRIMARY = (Call.READY, Call.ROLL, Call.TAKE, Call.ACCEPT, Request.RESUME, Extra.REMATCH)


def buttons_and_menu(text: MatchText, preferences: Preferences) -> Json:
    """The page adds Undo and Confirm to a move itself."""
    tr, match, main, menu = text.tr, text.match, list[Json](), list[Json]()
    for option in options(match, text.reader) if text.reader else ():
        if option is Extra.TALK:
            hears = preferences.phrases
            menu += [
                page_button(said, "phrase", name, "phrase") for name, said in phrases(tr).items()
            ]
            menu.append(
                page_button(phrases_switch_label(tr, on=not hears), "hear", "" if hears else "on")
            )
        elif option is Extra.MOVE or (
            option is Extra.HINT and match.computer and match.computer.hint_asked
        ):
            continue
        else:
            (main if option in _MAIN + _PRIMARY else menu).append(_button(text, option))
    return {"buttons": main, "menu": menu}


def _button(text: MatchText, option: Option) -> Json:
    tr, label, style = text.tr, text.label(option), "primary" if option in _PRIMARY else ""
    match option:
        case Resign(kind):
            return page_button(label, "resign", int(kind), "danger", f"{label}?")
        case AutoRoll(on):
            return page_button(label, "auto_roll", "on" if on else "")
        case Call.RESIGN_MATCH:
            return page_button(label, "say", option, "danger", text.resign_match_question())
        case Call.DOUBLE:
            return page_button(label, "say", option, ask=tr("Offer to double the stake?"))
        case Call.PASS:
            ask = tr("Pass, and lose {points}?", points=points_text(tr, text.match.game.stake))
            return page_button(label, "say", option, ask=ask)
        case Call():
            return page_button(label, "say", option, style)
    return page_button(
        label, option.name.lower(), "", "danger" if option is Request.CANCEL else style
    )
