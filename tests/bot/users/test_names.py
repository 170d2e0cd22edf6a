import pytest

from tests.stage import board, texts


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("W" * 64, "W" * 20),
        ("Ёжик в тумане", "Ёжик в тумане"),
        ("🎲🔥" * 16, "🎲🔥🎲"),
        ("<b>&amp;</i> *_{name}", "<b>&amp;</i> *_{name}"),
        ("🏆 Host → \u202e", "Host"),
    ],
    ids=["long", "cyrillic", "emoji", "markup", "reserved"],
)
async def test_an_unusual_name_is_shown_from_invite_to_result(stage, name, shown):
    host = stage.telegram.user("Host")
    players = first, second = await stage.begin(host=host, guest=stage.telegram.user(name))
    await stage.tap(first, "→")
    assert shown in (await stage.tap(second, "Clock")).text
    assert shown in board(host).text
    for player in players:
        assert "🏆" not in texts(player)
    await stage.resign(first)
    assert shown in board(first).text.split("🏆")[1]
    assert {call.status for call in stage.telegram.calls} == {200}


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\ufe0f", "\u115f\u200d\u0301"])
async def test_a_name_that_shows_nothing_gives_way_to_the_username(stage, name):
    host, _ = await stage.seat(guest=stage.telegram.user(name, username="ghost"))
    assert "⚫ ghost" in board(host).text
