"""A player's options as the buttons and the menu of their page."""

from functools import cache

from bot.locales import Language, Translator
from bot.matches.actions import AutoRoll, Request, Resign
from bot.matches.options import Extra, Option, options
from bot.matches.set_phrases import phrases
from bot.users import Preferences
from bot.web.messages import Json, page_button
from bot.wording.match import MatchText
from bot.wording.terms import phrases_switch_label, points_text
from rendering import Theme
from rules import Call, Seat

_MAIN = (Call.DOUBLE, Call.PASS, Call.REFUSE)
_PRIMARY = (Call.READY, Call.ROLL, Call.TAKE, Call.ACCEPT, Request.RESUME, Extra.REMATCH)


def buttons_and_menu(text: MatchText, preferences: Preferences, free_exits: int | None) -> Json:
    """The page adds Undo and Confirm to a move itself."""
    tr, match, seat, main, menu = text.tr, text.match, text.reader, list[Json](), list[Json]()
    no_hint = match.unthrown or (match.computer and match.computer.hint_asked)
    for option in options(match, seat) if seat else ():
        if option is Extra.TALK:
            menu += _talk(tr.language, hears=preferences.phrases)
        elif seat and (isinstance(option, Resign) or option is Call.RESIGN_MATCH):
            menu.append(_resignation(text, seat, option, free_exits))
        elif not (option is Extra.MOVE or (option is Extra.HINT and no_hint)):
            in_sight = option in _MAIN + _PRIMARY or (option is Request.CANCEL and match.in_arena)
            (main if in_sight else menu).append(_button(text, option))
    if seat:
        menu += _looks(tr.language, preferences.theme, home_left=preferences.home_left)
    return {"buttons": main, "menu": menu}


@cache
def _talk(language: Language, *, hears: bool) -> list[Json]:
    tr = Translator(language)
    said = [page_button(text, "phrase", name, "phrase") for name, text in phrases(tr).items()]
    return [*said, _switch(phrases_switch_label(tr, on=True), "hear", on=hears)]


@cache
def _looks(language: Language, theme: Theme, *, home_left: bool) -> list[Json]:
    tr = Translator(language)
    return [
        _switch(tr("High-contrast board"), "contrast", on=theme is Theme.CONTRAST),
        _switch(tr("Mirror the board"), "mirror", on=home_left),
    ]


def _switch(label: str, action: str, *, on: bool) -> Json:
    """A setting. Its value is the one that a press asks for."""
    return page_button(label, action, "" if on else "on", "switch")


def _resignation(text: MatchText, seat: Seat, option: Option, free_exits: int | None) -> Json:
    kind = option.kind if isinstance(option, Resign) else None
    action, value = ("resign", int(kind)) if kind else ("say", option)
    ask = text.resign_question(seat, kind, free_exits)
    return page_button(text.label(option), action, value, "danger", ask)


def _button(text: MatchText, option: Option) -> Json:
    tr, label, style = text.tr, text.label(option), "primary" if option in _PRIMARY else ""
    match option:
        case AutoRoll(on):
            return _switch(text.label(AutoRoll(True)), "auto_roll", on=not on)
        case Call.DOUBLE:
            return page_button(label, "say", option, ask=tr("Offer to double the stake?"))
        case Call.PASS:
            ask = tr("Pass, and lose {points}?", points=points_text(tr, text.match.game.stake))
            return page_button(label, "say", option, ask=ask)
        case Call():
            return page_button(label, "say", option, style)
        case Extra.REMATCH:
            return page_button(label, "rematch", "accept" if text.match.rematch else "", style)
    assert not isinstance(option, Resign)
    calls_off = option is Request.CANCEL and not text.match.in_arena
    return page_button(label, option.name.lower(), "", "danger" if calls_off else style)
