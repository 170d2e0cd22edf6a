import re
from pathlib import Path

import pytest

from bot import wiring
from bot.chat import Routes
from bot.telegram.screens import fits
from tests.bot.tournaments.conftest import club  # noqa: F401
from tests.command import EXAMPLE_CLUB
from tests.stage import board, labels


def all_commands(monkeypatch):
    names, command, page = {"start"}, Routes.command, Routes.page
    monkeypatch.setattr(Routes, "command", lambda on, *a: (names.add(a[0]), command(on, *a)))
    monkeypatch.setattr(Routes, "page", lambda on, *a: (names.update(a[2:]), page(on, *a)))
    wiring.chat_routes()
    return names


async def test_no_menu_lists_over_ten_commands_and_help_names_them_all(stage, club, monkeypatch):  # noqa: F811
    menus, known = stage.telegram.profile.commands.values(), all_commands(monkeypatch)
    assert all(len(menu) <= 10 and {each["command"] for each in menu} <= known for menu in menus)
    stage.app.store.links.origin = "https://club.example"
    named = set(re.findall(r"(?<![\w/])/([a-z]+)", (await club.say("/help")).text))
    assert named | {"help", "admin"} == known and len(known) > 35
    documented = (path.read_text() for path in Path(__file__).parents[3].glob("docs/*.md"))
    assert (
        set(re.findall(r"`/([a-z]+)[ `]", "".join(documented)))
        - {"health", "ready", "metrics", "setinline", "newbot"}
        <= known
    )


async def test_the_menu_has_eight_buttons_at_most_whatever_is_going_on(stage, club):  # noqa: F811
    await stage.stop()
    await stage.start(club=EXAMPLE_CLUB)
    newcomer = stage.telegram.user("Newcomer", language_code="ru")
    assert len((menu := await club.say("/start", newcomer)).buttons) == 7
    assert [row for row in menu.keyboard if not fits([key.text for key in row])] == []
    await club.create("Online")
    for user in await stage.seat("/sprint", club.organiser, newcomer):
        assert len((await club.say("/start", user)).buttons) == 8


@pytest.mark.parametrize("way", [("Invite a friend",), ("Find an opponent",), ("Computer",)])
async def test_a_button_says_what_it_starts(stage, way):
    for game in ("Long", "Short", "Sprint"):
        user = stage.telegram.user("Reader")
        screen = await stage.say(user, "/start")
        await stage.tap(user, *way)
        if game != "Long" and "Find" in way[0]:
            await stage.tap(user, "Another game")
        label = next(each for each in labels(screen) if each.lstrip("▶️ ").startswith(game))
        await stage.tap(user, label, screen)
        title, _, clock = label.lstrip("▶️ ").partition(" · ")
        assert title == f"{game}, 1 game" and re.search(
            f"{game}( nardy)?, one game", user.chat.last.text
        )
        assert not clock or ("3 days" in user.chat.last.text) == (clock == "no hurry")


async def test_a_finished_board_has_three_buttons_and_the_rest_behind_more(stage):
    loser, winner = await stage.begin("/sprint 1")
    await stage.resign(loser)
    first = ["🔁 Rematch", "🎓 Review", "‹ Menu", "☰ More"]
    assert labels(board(winner)) == first
    await stage.tap(winner, "More")
    assert {"🎞 Replay", "🔍 Check the dice", "📄 .mat file", "💬 Phrases"} < {
        *labels(board(winner))
    }
    await stage.tap(loser, "Rematch")
    assert labels(board(winner))[1:] == first[1:] and "Rematch" in labels(board(winner))[0]


async def test_no_two_buttons_share_a_label_even_for_namesakes(stage):
    host = stage.telegram.user("Host")
    for _ in range(2):
        await stage.resign((await stage.begin("/sprint 1", host, stage.telegram.user("Ann")))[0])
        await stage.say(host, "/long")
    await stage.tap(host, "Recent", await stage.say(host, "/play"))
    assert sorted(labels(host.chat.last)) == ["Ann", "Ann (2)", "‹ Back"]
    shown = labels(await stage.say(host, "/games"))
    assert len(set(shown)) == len(shown) == 6
