"""/settings: language, the way of moving, the look of the board, time zone and muted players."""

from datetime import datetime
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, menu_button
from bot.chat.learn import daily_switch
from bot.chat.play import my_matches
from bot.club import reminder_choices
from bot.learn import daily
from bot.locales import LANGUAGE_NAMES, Language
from bot.matches import opponents
from bot.matches.lobby.listing import names_of_muted
from bot.telegram.screens import Press, Screen, button, in_rows, option
from bot.users import quiet_hours
from bot.users.zones import ZONES, by_time
from rendering import Theme


class Setting(StrEnum):
    LANGUAGE = "language"
    STEPWISE = "stepwise"
    CONFIRM = "confirm"
    THEME = "theme"
    HOME_LEFT = "home_left"
    OWN_NUMBERS = "own_numbers"
    ZONE = "zone"
    REMINDERS_ZONE = "rzone"
    """The time zone, as chosen from the screen of reminders."""
    UNMUTE = "unmute"
    DAILY_PUZZLE = "daily"


class Choose(Press, prefix="set"):
    setting: Setting
    value: str


async def change(visit: Visit, setting: Setting, value: str) -> None:
    player = visit.player
    if setting is Setting.DAILY_PUZZLE:
        await daily_switch.set_subscribed(visit, value == str(True))
        return
    try:
        match setting:
            case Setting.UNMUTE:
                await opponents.set_muted(visit.tx, player.id, int(value), False)
            case Setting.ZONE | Setting.REMINDERS_ZONE:
                player.zone = ZONES[ZONES.index(value)]
            case Setting.LANGUAGE:
                player.chosen_language = Language(value)
            case _:
                visit.set_preference(setting, value)
    except ValueError:
        raise visit.stale_button() from None
    visit.tx.save(player)
    if setting in (Setting.ZONE, Setting.REMINDERS_ZONE):
        await reminder_choices.follow_zone(visit.tx, visit.place)
    if setting is not Setting.UNMUTE:
        await my_matches.redraw_boards_of(visit)


async def settings_screen(visit: Visit) -> Screen:
    tr = visit.tr
    time = _time(visit.at, await quiet_hours.zone_of(visit.tx, visit.player.id))
    extras = [Page.ZONE.button(tr("🕒 Your time: {time}", time=time))]
    if (await opponents.opponents_of(visit.tx, visit.player.id)).muted:
        extras.append(Page.MUTED.button(tr("🔕 Muted")))
    labels: dict[Setting, dict[Any, str]] = {
        Setting.LANGUAGE: LANGUAGE_NAMES,
        Setting.STEPWISE: {False: tr("Whole moves"), True: tr("Step by step")},
        Setting.CONFIRM: {False: tr("Move at once"), True: tr("Ask first")},
        Setting.THEME: {Theme.WOOD: tr("Wood"), Theme.CONTRAST: tr("High contrast")},
        Setting.HOME_LEFT: {True: tr("Home left"), False: tr("Home right")},
        Setting.OWN_NUMBERS: {False: tr("My numbers"), True: tr("As in books")},
        Setting.DAILY_PUZZLE: {False: tr("No daily puzzle"), True: tr("Daily puzzle")},
    }
    chosen = visit.player.preferences.model_dump() | {Setting.LANGUAGE: tr.language}
    chosen[Setting.DAILY_PUZZLE] = await daily.subscribed(visit.tx, visit.place)
    rows = (
        [option(row[v], Choose(setting=each, value=str(v)), v == chosen[each]) for v in row]
        for each, row in labels.items()
    )
    text = tr(
        "<b>Settings</b>\n"
        "“Step by step” gives a button for each die. “Ask first” shows your move on the board and "
        "waits for a confirmation. “As in books” writes your opponent's moves in their own "
        "numbering. By your time I keep quiet from 22:00 to 8:00."
    )
    return Screen.of(text, *rows, extras, [Page.PRIVACY.button(tr("🔒 Privacy")), menu_button(tr)])


async def zones_screen(visit: Visit, back: Page = Page.SETTINGS) -> Screen:
    own = _time(visit.at, await quiet_hours.zone_of(visit.tx, visit.player.id))
    setting = Setting.REMINDERS_ZONE if back is Page.REMINDERS else Setting.ZONE
    keys = [
        option(time, Choose(setting=setting, value=name), time == own)
        for time, name in by_time(visit.at).items()
    ]
    text = visit.tr("What time is it where you are?")
    return Screen.of(text, *in_rows(keys, 4), [_back(visit, back)])


async def muted_screen(visit: Visit) -> Screen:
    muted = [*(await names_of_muted(visit)).items()][:40]
    keys = [button(name, Choose(setting=Setting.UNMUTE, value=str(p))) for p, name in muted]
    text = visit.tr("These players cannot challenge you. Tap a name to allow it again.")
    return Screen.of(text, *in_rows(keys, 2), [_back(visit)])


def _back(visit: Visit, page: Page = Page.SETTINGS) -> InlineKeyboardButton:
    return page.button(visit.tr("‹ Back"))


def _time(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%H:%M}"
