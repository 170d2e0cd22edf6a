"""The general commands. They come last, and so also get what no feature has claimed."""

from bot.chat import Page, Routes, Visit
from bot.chat.club.notify.subscribe_screens import reminders_screen
from bot.chat.coach import error_rates
from bot.chat.history import standings
from bot.chat.home import browsers, help_screens, preferences, privacy, screens
from bot.chat.play import my_matches
from bot.chat.play.lobby import invite_presses
from bot.chat.tournaments import own_results
from bot.telegram.screens import Blank, Screen
from bot.users.account_links import Purpose


def add_routes(on: Routes) -> None:
    on.update(_greets_group, lambda visit, _: help_screens.group_help(visit))
    on.page(Page.HELP, help_screens.help_screen, "help")
    on.page(Page.MORE, screens.more)
    on.page(Page.FRIEND, screens.invite_friend)
    on.page(Page.ME, _results, "me")
    on.page(Page.SETTINGS, preferences.settings_screen, "settings")
    on.page(Page.LANGUAGE, screens.languages, "language")
    on.page(Page.ZONE, preferences.zones_screen)
    on.page(Page.REMINDERS_ZONE, lambda visit: preferences.zones_screen(visit, Page.REMINDERS))
    on.page(Page.MUTED, preferences.muted_screen)
    on.press(preferences.Choose, _choose)
    on.page(Page.PRIVACY, privacy.show_privacy, "privacy")
    on.press(privacy.Listed, lambda visit, press: privacy.show_privacy(visit, press.on))
    on.page(Page.FORGET, privacy.ask_to_forget, "forget")
    on.press(privacy.Forget, privacy.forget)
    on.page(Page.SITE, browsers.show_browsers, "site")
    on.press(browsers.SignIn, browsers.send_link)
    on.press(browsers.SignOut, browsers.sign_out)
    on.link(Purpose.JOIN, browsers.ask_to_join)
    on.press(browsers.JoinGuest, browsers.join)
    on.page(Page.MENU, screens.welcome)
    on.press(screens.SetMenuGame, _set_menu_game)
    on.press(screens.SetLanguage, _set_language)
    on.update(lambda visit: visit.command == "start" and visit.place.private, _start)
    on.update(lambda v: v.message and v.place.private, lambda v, _: screens.not_understood(v))
    on.press(Blank, lambda *_: None, anywhere=True)


def _greets_group(visit: Visit) -> bool:
    # A link that adds the bot to a group also sends /start, and one greeting is enough.
    asked = visit.command == "help" or (visit.command == "start" and not visit.arguments)
    return bool(visit.bot_added) or (asked and not visit.place.private)


async def _start(visit: Visit, _: object) -> Screen | None:
    if visit.arguments:
        return await invite_presses.open_link(visit, visit.arguments.strip())
    visit.show(await screens.welcome(visit))
    await my_matches.bring_missed_boards(visit)
    return None


async def _results(visit: Visit) -> None:
    sections = await error_rates.section(visit), await own_results.section(visit)
    await standings.show_me(visit, *sections)


def _set_menu_game(visit: Visit, press: screens.SetMenuGame) -> Screen:
    visit.set_preference("cube_match", press.cube_match)
    return screens.invite_friend(visit)


async def _set_language(visit: Visit, press: screens.SetLanguage) -> Screen:
    await preferences.change(visit, preferences.Setting.LANGUAGE, press.language)
    return await screens.welcome(visit)


async def _choose(visit: Visit, press: preferences.Choose) -> Screen:
    await preferences.change(visit, press.setting, press.value)
    from_reminders = press.setting is preferences.Setting.REMINDERS_ZONE
    return await (reminders_screen if from_reminders else preferences.settings_screen)(visit)
