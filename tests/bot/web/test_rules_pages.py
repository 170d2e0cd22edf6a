import re
from io import BytesIO

import pytest
from PIL import Image

from bot.games import GAMES
from tests.bot.test_named_labels import COMMAND

OF_THE_CHAT = re.compile(r"\bchat|\bчат|under the board|под доской|\bI \w+|\b[Яя] \w+")


def pictures(visitor):
    return re.findall(
        r'<img loading="lazy" src="([^"]+)" width="720" height="600" alt=".', visitor.source
    )


async def test_each_game_has_its_own_rules_with_pictures_and_a_way_to_its_course(pages):
    reader, read = await pages.visit("/app/rules"), {}
    for game, name in zip(GAMES, ("Long nardy", "Short nardy", "Sprint"), strict=True):
        await reader.open("/app/rules")
        read[game] = await reader.follow(name)
        assert reader.link("Learn it on the board").endswith(f"/app/learn/{game}")
        assert len(pictures(reader)) == reader.source.count("<img") > 10
        assert all(f"/{game}/" in each for each in pictures(reader))
    long, short, sprint = read.values()
    assert "Six in a row" in long and "Blot" not in long and "Koks" not in long
    assert "Blot and hit" in short and "Six in a row" not in short
    assert "24, 23 and 22" in sprint and "24, 23 and 22" not in short
    assert not reader.cookie


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_no_page_speaks_of_the_chat_and_every_anchor_is_there(pages, language):
    for path in ("glossary", *(f"rules/{game}" for game in GAMES)):
        reader = await pages.visit(f"/app/{path}", language=language)
        assert COMMAND.findall(reader.text) == OF_THE_CHAT.findall(reader.text) == []
        anchors = [each["href"][1:] for each in reader.html.links if each["href"][0] == "#"]
        assert anchors == re.findall(r'class="topic" id="([^"]+)"', reader.source)[-len(anchors) :]
        assert all(f"/{language}/" in each for each in pictures(reader))


async def test_a_picture_needs_no_account_and_is_not_sent_twice(pages):
    english, russian = [await pages.visit("/app/glossary/koks", language=e) for e in ("en", "ru")]
    first, other = [await pages.http.get(pages.origin + pictures(e)[0]) for e in (english, russian)]
    assert Image.open(BytesIO(await first.read())).size == (720, 600)
    assert await first.read() != await other.read()
    again = await pages.http.get(first.url, headers={"If-None-Match": first.headers["ETag"]})
    assert again.status == 304
    for right, wrong in (("/short/", "/long/"), ("/en/", "/de/"), ("koks", "x"), ("right", "up")):
        assert (await pages.http.get(str(first.url).replace(right, wrong))).status == 404
    for path in ("rules/chess", "rules/koks", "glossary/commands", "glossary/long"):
        assert "no such page" in await english.open(f"/app/{path}") and english.status == 404


async def test_in_the_mini_app_a_term_is_a_page_and_the_board_is_the_players_own(pages):
    user = pages.stage.telegram.user("Ann")
    settings = await pages.stage.say(user, "/settings")
    for label in ("High contrast", "Home left"):
        await pages.stage.tap(user, label, settings)
    reader = await pages.visit("/app/glossary", user=user)
    assert 'href="#' not in reader.source
    assert "One of the 24 triangles" in await reader.follow("Point")
    assert "Long nardy. Even one" in reader.text and "Short nardy · Sprint. Two" in reader.text
    assert pictures(reader) == ["/app/diagrams/en/contrast/left/long/point.jpg"]
    assert (await pages.http.get(pages.origin + pictures(reader)[0])).status == 200
