import re

from tests.command import EXAMPLE_CLUB
from tests.stage import board, find, plays


def russian(text):
    return bool(re.search("[а-я]{3}", text.replace("Русский", "")))


async def test_start_welcomes_with_a_menu_that_leads_to_help_and_back(stage):
    user = stage.telegram.user("Host")
    menu = await stage.say(user, "/start")
    welcome = menu.text
    await stage.tap(user, "More")
    await stage.tap(user, "Help")
    assert "/sprint" in menu.text
    await stage.tap(user, "Menu")
    assert menu.text == welcome
    assert user.chat.last is menu


async def test_help_names_the_commands(stage):
    answer = await stage.say(stage.telegram.user("Host"), "/help")
    assert all(command in answer.text for command in ("/sprint", "/board", "/language"))


async def test_anything_unknown_gets_a_way_on(stage):
    user = stage.telegram.user("Host")
    for text in ("hello", "/nonsense", "<b>"):
        answer = await stage.say(user, text)
        assert "/help" in answer.text
        assert answer.buttons
    user.send_document("notes.pdf", b"notes")
    await stage.settle()
    assert "/help" in user.chat.last.text


async def test_chatter_in_a_group_gets_no_answer(stage):
    user = stage.telegram.user("Host")
    stage.telegram.profile.privacy_mode = False
    assert not (await stage.say(user, "hello", stage.telegram.group("Club", [user]))).from_bot


async def test_the_language_is_the_clients_and_russian_when_it_is_neither(stage):
    for code in ("en", "en-GB", "ru", "de", None):
        answer = await stage.say(stage.telegram.user("Host", language_code=code), "/start")
        assert russian(answer.text) == (code not in ("en", "en-GB")), code


async def test_a_chosen_language_outlasts_the_clients_and_a_restart(stage):
    user = stage.telegram.user("Host", language_code="ru")
    await stage.say(user, "/language")
    await stage.tap(user, "English")
    await stage.stop()
    await stage.start()
    assert not russian((await stage.say(user, "/help")).text)


async def test_changing_the_language_redraws_only_ones_own_board(stage):
    first, second = await stage.begin()
    await stage.say(first, "/language")
    await stage.tap(first, "Русский")
    assert russian(board(first).text)
    assert plays(first)
    await stage.tap(first, "→")
    assert not russian(board(second).text)
    assert find(board(second), "Roll")


async def test_commands_and_descriptions_are_registered_in_both_languages(stage):
    profile = stage.telegram.profile
    for code in ("", "ru", "en"):
        commands = {each["command"]: each["description"] for each in stage.telegram.commands(code)}
        assert {"start", "lobby", "play", "settings", "help"} <= set(commands)
        shown = (*commands.values(), profile.descriptions[code], profile.short_descriptions[code])
        assert all(russian(text) == (code != "en") for text in shown), shown


async def test_the_menu_is_one_small_screen_and_a_first_game_is_three_taps_away(stage):
    user = stage.telegram.user("Newcomer")
    menu = await stage.say(user, "/start")
    assert len(menu.keyboard) <= 5 and len(menu.text) < 160
    for label in ("Computer", "Long", "Ready"):
        await stage.tap(user, label)
    assert "👉" in board(user).text


async def test_every_screen_has_a_way_back_to_the_menu(stage):
    """Presses one button of every kind that can be reached, after a match and with a tournament."""
    user = stage.telegram.user("Walker")
    await stage.stop()
    await stage.start(admins={user.id}, club=EXAMPLE_CLUB)
    await stage.say(user, "/event завтра в 19 Cup")
    await stage.tap(user, "Save")
    await stage.resign((await stage.begin("/sprint", user))[0])
    avoided = ("forget", "t:", "set:language", "lang:", "cpu:", "p:find", "p:dare", "meanwhile")
    leads, waiting = {}, ["go:menu"]

    def kind(data):
        with_action = data.startswith(("go", "org", "m:", "p:", "i:", "e:", "draft", "td:", "club"))
        return ":".join(data.split(":")[: 1 + with_action])

    while waiting:
        data = waiting.pop()
        screen = await stage.say(user, "/id")
        user.press_data(screen, data)
        await stage.settle()
        shown = [key.data for key in user.chat.last.buttons if key.data]
        leads[kind(data)] = set(map(kind, shown))
        for each in shown:
            if kind(each) not in (*leads, *map(kind, waiting)) and not each.startswith(avoided):
                waiting.insert(0, each)
    home = {"go:menu"}
    for _ in leads:
        home |= {screen for screen, onward in leads.items() if onward & home}
    assert len(leads) > 35 and set(leads) - home == set()


def profile_calls(stage):
    names = ("setMy", "deleteMy", "setChatMenu")
    return [call.method for call in stage.telegram.calls if call.method.startswith(names)]


async def test_a_start_sends_only_what_has_changed_in_the_profile(stage):
    await stage.say(ann := stage.telegram.user("Ann"), "/start")
    for admins, expected in [
        (set(), []),
        ({ann.id}, ["setMyCommands"] * 3),
        ({ann.id}, []),
        (set(), ["deleteMyCommands"] * 3),
        (set(), []),
    ]:
        await stage.stop()
        stage.telegram.calls.clear()
        await stage.start(admins=admins)
        assert profile_calls(stage) == expected


async def test_a_429_on_a_profile_call_holds_up_nothing_and_is_waited_out_over_a_restart(stage):
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    for user in (ann, bob):
        await stage.say(user, "/start")
    await stage.stop()
    stage.telegram.fail("setMyCommands", 429, retry_after=7200)
    await stage.start(admins={ann.id})
    await stage.say(ann, "/event 01.03.2027 15:30 Cup")
    await stage.tap(ann, "Save")
    await stage.say(bob, "/schedule")
    for label in ("Cup", "Sign up"):
        await stage.tap(bob, label)
    await stage.stop()
    stage.telegram.calls.clear()
    await stage.start(admins={ann.id}, club=EXAMPLE_CLUB)
    heard = len(bob.chat.messages)
    await stage.wait(7000)
    assert len(bob.chat.messages) > heard and "Cup" in bob.chat.last.text
    assert set(profile_calls(stage)) == {"setMyDescription", "setMyShortDescription"}
    await stage.wait(300)
    assert profile_calls(stage).count("setMyCommands") == 3
